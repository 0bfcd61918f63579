import Glibc
import PopcueClient
import PopcueModel
import PopcueSystem
import PopcueWire

/// The program notify-send, by way of the service. Every failure is status 1.
struct NotifySend {
  static let name: String = "notify-send"
  /// Scripts compare it to learn which flags there are.
  private static let version = "0.8.1"

  let client: Client

  func run(_ arguments: [String]) -> ExitStatus {
    do {
      let flags = try NotifySendFlags(arguments)
      guard flags.has(.help) || flags.has(.version) else { return try send(flags) }
      try Output.print(flags.has(.help) ? Self.help : "\(Self.name) \(Self.version)")
      return .done
    } catch {
      printError(Failure(error).description.terminalSafe)
      return .no
    }
  }

  private static var help: String {
    let rows = NotifySendFlags.Flag.all.map { flag in
      "  -\(flag.letter), --\(flag.name)\(flag.valueName.map { "=" + $0 } ?? "")".padded(to: 36) + flag.summary
    }
    let head = ["Usage:", "  \(name) [OPTION…] <SUMMARY> [BODY] - show a notification through Popcue", "", "Options:"]
    return (head + rows).joined(separator: "\n")
  }

  private func send(_ flags: NotifySendFlags) throws -> ExitStatus {
    var request = try Request(flags)
    request.key = key(replacing: flags[.replace].flatMap { Int($0) } ?? 0, app: request.key.app)
    let lacksActions = try flags.has(.action) && serverLacksActions()
    if lacksActions {
      printError("Actions are not supported by this notifications server. Displaying non-interactively.")
      request.actions = []
    }
    request.isAwaited = flags.has(.wait) || (flags.has(.action) && !lacksActions)
    let signals = request.isAwaited ? try Signals() : nil
    var receipt: Receipt?
    do { receipt = try client.add(request) } catch let failure as Failure where failure.code == .notAllowed {
      // As when a desktop has muted the app, this is no fault of the script's.
      printError(failure.description.terminalSafe)
    }
    if flags.has(.printID) { try Output.print(request.key.id) }
    if let signals, let receipt, let status = try wait(for: receipt, signals) { return status }
    return lacksActions ? .no : .done
  }

  /// Ids are random, so that one can be printed before there is a desktop. Unlike Popcue's others, they span apps.
  private func key(replacing number: Int, app: String) -> Key {
    guard number > 0 else { return Key(app: app, id: "\(Int32.random(in: 1 << 20 ... .max))") }
    let shown = (try? client.all(Interface.listDelivered, Query(app: nil, id: "\(number)"))) ?? []
    return shown.first { $0.request.content.verbatim != nil }?.key ?? Key(app: app, id: "\(number)")
  }

  private func serverLacksActions() throws -> Bool {
    try client.call(Interface.status, Nothing()).server?.capabilities.contains("actions") == false
  }

  /// Returns a status only if a signal has ended the wait.
  private func wait(for receipt: Receipt, _ signals: Signals) throws -> ExitStatus? {
    var query = Query(app: receipt.key.app, id: receipt.key.id)
    query.after = [Int64(receipt.mark)]
    do {
      let entry = try client.call(Interface.wait, query, waitsForUser: true, waker: signals.descriptor)
      if let answer = entry.answer, answer.kind == .action { try Output.print(exactly: answer.id) }
      return nil
    } catch is NoBus {
      // It waits in the inbox, and nobody is there to close it.
      return nil
    } catch Client.Interruption.woken {
      let number = try signals.next().number
      guard number == SIGINT else { return ExitStatus(rawValue: 128 + number) }
      printError("Wait cancelled, closing notification")
      _ = try? client.call(Interface.cancel, Selection(receipt.key), until: SystemClock.uptime + .seconds(1))
      return .done
    }
  }
}
