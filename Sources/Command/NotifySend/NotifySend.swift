import Glibc
import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueSystem
import PopcueWire

/// The program notify-send, by way of the service. Every failure is status 1.
struct NotifySend {
  static let name: String = "notify-send"
  /// Scripts compare it to learn which flags there are.
  private static let version = "0.8.8"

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
      let short = flag.letter.map { "-\($0), " } ?? ""
      return "  \(short)--\(flag.name)\(flag.valueName.map { "=" + $0 } ?? "")".padded(to: 36) + flag.summary
    }
    let purpose = tr("show a notification through Popcue")
    let head = [tr("Usage:"), "  \(name) [OPTION…] <SUMMARY> [BODY] - \(purpose)", "", tr("Options:")]
    return (head + rows).joined(separator: "\n")
  }

  private func send(_ flags: NotifySendFlags) throws -> ExitStatus {
    let descriptors = ScriptDescriptors(flags)
    // Servers may ignore the timeout, so a script's wait has a deadline of its own.
    let deadline = flags.number(.timeout).flatMap { $0 > 0 ? SystemClock.uptime + .milliseconds($0) : nil }
    var request = try Request(flags)
    request.key = key(replacing: flags.number(.replace) ?? 0, app: request.key.app)
    let lacksActions = try flags.has(.action) && serverLacksActions()
    if lacksActions {
      printError("Actions are not supported by this notifications server. Displaying non-interactively.")
      request.actions = []
    }
    request.isAwaited = flags.has(.wait) || !request.actions.isEmpty
    let signals = request.isAwaited ? try Signals() : nil
    var receipt: Receipt?
    do { receipt = try client.add(request) } catch let failure as Failure where failure.code == .notAllowed {
      // As when a desktop has muted the app, this is no fault of the script's.
      printError(failure.description.terminalSafe)
    }
    if flags.has(.printID) { try Output.print(request.key.id.text) }
    descriptors.write(line: request.key.id.text, for: .idFile)
    if let signals, let receipt, let status = try wait(for: receipt, until: deadline, signals, descriptors) {
      return status
    }
    return lacksActions ? .no : .done
  }

  /// Ids are random, so that one can be printed before there is a desktop. Unlike Popcue's others, they span apps.
  private func key(replacing number: Int, app: AppID) -> Key {
    guard number > 0 else { return Key(app: app, id: "\(Int32.random(in: 1 << 20 ... .max))") }
    let shown = (try? client.all(Interface.listDelivered, Query(app: nil, id: "\(number)"))) ?? []
    return shown.first { $0.request.content.verbatim != nil }?.key ?? Key(app: app, id: "\(number)")
  }

  private func serverLacksActions() throws -> Bool {
    try client.call(Interface.status, Nothing()).server?.capabilities.contains("actions") == false
  }

  /// Returns a status only if a signal has ended the wait.
  private func wait(for receipt: Receipt, until deadline: Span?, _ signals: Signals, _ descriptors: ScriptDescriptors)
    throws -> ExitStatus?
  {
    var query = Query(app: receipt.key.app, id: receipt.key.id)
    query.after = [Int64(receipt.mark.lastSerial)]
    do {
      let entry = try client.call(Interface.wait, query, waitsForUser: true, until: deadline, waker: signals.descriptor)
      guard let answer = entry.answer, answer.kind == .action else { return nil }
      try Output.print(exactly: answer.id)
      descriptors.write(line: answer.id, for: .actionFile)
      descriptors.write(line: entry.activationToken ?? "", for: .tokenFile)
      return nil
    } catch Client.Interruption.timedOut {
      printError("Wait timeout expired")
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

extension Failure {
  /// An error in notify-send's own words. Scripts may compare those words, so they are not translated.
  init(asNotifySend message: String) {
    self.init(.invalid, message)
  }
}
