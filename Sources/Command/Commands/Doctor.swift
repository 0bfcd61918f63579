import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

private struct Finding {
  enum State: String, NamedCase {
    case ok
    /// Notifications work, with something missing.
    case warning
    case fault
  }

  var check: String
  var state: State
  var detail: String
  var fix: String?
}

// `doctor`.
extension Context {
  func doctor() throws -> ExitStatus {
    var status: ServiceStatus?
    var findings: [Finding] = []
    do {
      status = try client.call(Interface.status, Nothing())
      findings = [Finding(check: "bus", state: .ok, detail: client.address ?? "")]
    } catch {
      findings = unreachable(error)
    }
    if let status { findings += [Self.service(status), Self.restart(status)] }
    findings += [Self.loginStart, Self.store(status), Self.zones]
    if let status {
      findings += [Self.server(status)] + quietHours + Self.abilities(status) + push(status) + faultyExtensions
    }

    if wantsJSON {
      try Output.print(
        json: .list(
          findings.map { .object(["check": $0.check, "state": $0.state, "detail": $0.detail, "fix": $0.fix]) }))
    } else {
      for finding in findings { try print(finding) }
    }
    return findings.contains { $0.state == .fault } ? .notDelivered : .done
  }

  private func print(_ finding: Finding) throws {
    let styles: [Finding.State: Style] = [.ok: .good, .warning: .warning, .fault: .fault]
    let lead =
      finding.state.rawValue.padded(to: 9).styled(styles[finding.state]) + finding.check.padded(to: 14).styled(.bold)
    let width = max(40, (Output.width ?? 1000) - 23)
    let lines = [finding.detail, finding.fix.map { "Fix: " + $0 }].compactMap { $0 }.flatMap {
      $0.terminalSafe.wrapped(to: width)
    }
    try Output.print(lead + lines.joined(separator: "\n" + "".padded(to: 23)))
  }

  /// Forgotten quiet hours look just like a broken set-up.
  private var quietHours: [Finding] {
    guard let status = try? client.call(Interface.quiet, QuietChange()), status != QuietStatus() else { return [] }
    var finding = Finding(check: "quiet", state: .ok, detail: status.inWords(TimeContext(now: SystemClock.now)))
    if status.end != nil {
      finding.state = .warning
      finding.fix = "to see popups now, run 'popcue quiet off'"
    }
    return [finding]
  }

  private func push(_ status: ServiceStatus) -> [Finding] {
    let channels = (try? client.all(Interface.listSubscriptions, Query())) ?? []
    guard status.abilities["push"] == true else {
      let fix = channels.isEmpty ? nil : "install the package popcue-push, or libcurl's headers and build again"
      return [
        Finding(check: "push", state: fix == nil ? .ok : .warning, detail: "popcue-push is not installed", fix: fix)
      ]
    }
    guard !channels.isEmpty else { return [Finding(check: "push", state: .ok, detail: "no subscriptions")] }
    return channels.map { channel in
      let name = channel.isRegistration ? "\(channel.app) at \(channel.url)" : channel.url
      let detail = [name, channel.state.rawValue, channel.reason].compactMap(\.nonEmpty).joined(separator: ": ")
      let command = channel.isRegistration ? "register" : "subscribe"
      let fix =
        channel.state == .refused ? "run 'popcue \(command)' again, with the right credentials or --ca-file" : nil
      return Finding(check: "push", state: channel.reason.isEmpty ? .ok : .warning, detail: detail, fix: fix)
    }
  }

  private var faultyExtensions: [Finding] {
    ((try? client.all(Interface.listExtensions, Query())) ?? []).filter(\.isEnabled).compactMap { status in
      status.faultInWords.map { fault in
        Finding(
          check: "extension", state: .warning, detail: "\(status.manifest.path): \(fault)",
          fix: "see 'popcue extensions try \(status.manifest.id.text.shellQuoted)'")
      }
    }
  }

  private func unreachable(_ error: any Error) -> [Finding] {
    guard !(error is NoBus) else {
      let fix = "log in to a desktop, or set DBUS_SESSION_BUS_ADDRESS. Until then requests wait in the inbox."
      return [Finding(check: "bus", state: .fault, detail: "no session bus was found", fix: fix)]
    }
    // The failure for a silent service has its own advice, and --replace cannot take over from one.
    let fix =
      client.isServiceSilent ? nil : "run 'popcued --replace' in a terminal to see why, and read \(DataFolder().log)"
    return [
      Finding(check: "bus", state: .ok, detail: "connected"),
      Finding(check: "service", state: .fault, detail: Failure(error).description, fix: fix),
    ]
  }

  private static func service(_ status: ServiceStatus) -> Finding {
    var finding = Finding(
      check: "service", state: .ok, detail: "\(status.executable) \(status.version), process \(status.processID)")
    if status.isHosted || status.version != popcueVersion {
      finding.detail +=
        status.isHosted ? ", inside an app: nothing fires once that exits" : ", but this is \(popcueVersion)"
      finding.state = .warning
      finding.fix = "popcued --replace &"
    }
    return finding
  }

  private static func restart(_ status: ServiceStatus) -> Finding {
    guard !status.isSupervised else {
      return Finding(check: "restart", state: .ok, detail: "by systemd, after a crash")
    }
    return Finding(
      check: "restart", state: .warning,
      detail: "the service is not in its systemd unit, so after a crash reminders wait until it is next used",
      fix: Files.isFolder("/run/systemd/system") ? "with Popcue installed, run: popcued --replace --detached &" : nil)
  }

  private static var loginStart: Finding {
    let fix: String
    switch LoginStart.current {
    case .file(let path): return Finding(check: "login start", state: .ok, detail: path)
    case .turnedOff(let entry): fix = "it is turned off in \(entry)"
    case .nothing: fix = "install Popcue: make install PREFIX=~/.local"
    }
    return Finding(
      check: "login start", state: .warning,
      detail: "nothing starts the service at login, so after a reboot reminders wait until it is next used",
      fix: fix)
  }

  private static func store(_ status: ServiceStatus?) -> Finding {
    let path = status?.store ?? DataFolder().store
    let folder = DataFolder(path: path.parentPath)
    if let problem = status?.storeProblem.nonEmpty
      ?? (Files.exists(folder.path) && !Files.isWritable(folder.path) ? "\(folder.path) is not writable" : nil)
    {
      return Finding(
        check: "store", state: .fault, detail: problem, fix: "free some space, or make \(folder.path) writable")
    }
    let counts = [
      status.map { "\($0.pendingCount) pending" },
      folder.inboxFiles.isEmpty ? nil : "\(folder.inboxFiles.count) in the inbox",
    ]
    let detail = ([path] + counts.compactMap { $0 }).joined(separator: ", ")
    if let count = status?.setAsideCount, count > 0 {
      return Finding(
        check: "store", state: .warning, detail: "\(detail), \(count.counting("unreadable record")) set aside",
        fix: "check 'popcue list'. The store's table set_aside keeps them until you empty it.")
    }
    guard let damaged = folder.damagedStores.last else { return Finding(check: "store", state: .ok, detail: detail) }
    return Finding(
      check: "store", state: .warning, detail: detail + ", recovered from a damaged one",
      fix: "check 'popcue list', then remove \(damaged)")
  }

  private static var zones: Finding {
    guard (try? Zone(named: "Europe/London")) != nil else {
      return Finding(
        check: "time zones", state: .warning, detail: "named zones are unknown", fix: "install the package tzdata")
    }
    return Finding(check: "time zones", state: .ok, detail: "it is \(Zone.local.rfc3339(SystemClock.now))")
  }

  private static func server(_ status: ServiceStatus) -> Finding {
    guard let server = status.server else {
      return Finding(
        check: "server", state: .fault, detail: "no notification server answers, so notifications wait",
        fix: "start your desktop's, or install one such as dunst or mako-notifier")
    }
    return Finding(check: "server", state: .ok, detail: "\(server.name) \(server.version) (\(server.vendor))")
  }

  private static func abilities(_ status: ServiceStatus) -> [Finding] {
    let hasWindows = status.abilities["windows"] == true
    let instead = hasWindows ? "a window opens instead" : "the popup names the 'popcue respond' command instead"
    func ability(_ name: String, yes: String, no: String, fix: String? = nil) -> Finding {
      let has = status.abilities[name] == true
      return Finding(
        check: name, state: has || fix == nil ? .ok : .warning, detail: has ? yes : no, fix: has ? nil : fix)
    }
    let windows = ability(
      "windows", yes: "the full view, the centre and alerts can open", no: "popcue-window is missing or cannot open",
      fix: "install the package popcue-window, or libadwaita-1-dev and build again")
    guard status.server != nil else { return [windows] }
    return [
      ability(
        "buttons", yes: status.buttonLimit.map { "up to \($0) are drawn" } ?? "drawn", no: "not drawn; \(instead)"),
      ability("reply", yes: "typed in the popup", no: "no field in the popup; \(instead)"),
      ability("markup", yes: "drawn", no: "not drawn; tags are left out"),
      ability("action-icons", yes: "drawn", no: "not drawn; buttons keep their labels"),
      ability("sound", yes: "played", no: "nothing here can play it", fix: "install pipewire-bin or pulseaudio-utils"),
      windows,
    ]
  }
}
