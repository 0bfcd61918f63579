import PopcueBasics
import PopcueClient
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `apps`, `badge` and `quick-action`.
extension Context {
  private enum Verb { case list, allow, deny, quiet, set, show, open, forget }

  func apps() throws -> ExitStatus {
    let verb: Verb = try (operands.first ?? "list").choice(among: [
      "allow": .allow, "deny": .deny, "quiet": .quiet, "set": .set, "show": .show, "open": .open, "forget": .forget,
      "list": .list,
    ])
    let ids = operands.dropFirst().prefix(verb == .set ? 1 : .max).map { AppID($0) }
    try require(verb == .list || !ids.isEmpty, tr("APP is missing. 'popcue apps' lists them."))
    if verb == .list { return try listApps() }
    for id in ids {
      let status = try client.all(Interface.listApps, Query(app: id)).first ?? AppStatus()
      var change = AppChange.with { $0.app = id }
      switch verb {
      case .list, .show:
        try show(status)
        continue
      case .allow:
        change.authorization = .authorized
        if status.app.settings.style == .quiet { change.settings = .with { $0.style = .automatic } }
      case .deny: change.authorization = .denied
      case .quiet:
        change.authorization = status.app.authorization == .authorized ? nil : .authorized
        change.settings = .with { $0.style = .quiet }
      case .set: change.settings = try Settings(assignments: operands.dropFirst(2))
      case .open: change.opensSettings = true
      case .forget: change.forgets = true
      }
      try client.call(Interface.configureApp, change)
      if change.settings?.phone == true { warnUnlessPaired(about: "phone=on") }
      guard wantsJSON else { continue }
      let changed = verb == .forget ? nil : try client.all(Interface.listApps, Query(app: id)).first
      try Output.print(json: changed?.jsonView ?? .object(["app": id, "status": "forgotten"]))
    }
    return .done
  }

  func setBadge() throws -> ExitStatus {
    let count = try Int(counting: operands[0], atMost: Limits.largestBadge)
    try client.call(
      Interface.configureApp,
      .with {
        $0.app = app
        $0.badgeCount = count
      })
    try printIfJSON(["app": app, "badge": count])
    return .done
  }

  func chooseQuickAction() throws -> ExitStatus {
    let token = Environment.activationToken
    try client.call(
      Interface.quickAction,
      .with {
        $0.app = AppID(operands[0])
        $0.type = operands[1]
        $0.activationToken = token
      })
    try printIfJSON(["app": operands[0], "type": operands[1]])
    return .done
  }

  private func listApps() throws -> ExitStatus {
    let apps = try client.all(Interface.listApps, Query())
    if wantsJSON {
      try Output.print(json: .list(apps.map(\.jsonView)))
    } else if apps.isEmpty {
      say(tr("no app has sent anything yet"))
    } else {
      let columns: [Table.Column] = [
        .init(title: tr("APP")), .init(title: tr("NAME"), isElastic: true), .init(title: tr("STATUS")),
        .init(title: tr("PENDING")),
        .init(title: tr("SETTINGS"), isElastic: true), .init(title: tr("RESPONSES"), isElastic: true),
      ]
      let rows = apps.map { status in
        let chosen = status.app.settings.assignments.map { "\($0)=\($1)" }.joined(separator: " ")
        let name = status.displayName == status.app.id.text ? "" : status.displayName
        return [
          status.app.id.text, name, status.standing.label, "\(status.pendingCount)", chosen, status.responsesInWords,
        ]
      }
      try Table(columns: columns, rows: rows).print()
    }
    return .done
  }

  private func show(_ status: AppStatus) throws {
    guard !wantsJSON else { return try Output.print(json: status.jsonView) }
    let facts = [
      (tr("status"), status.standing.label), (tr("badge count"), "\(status.app.badgeCount)"),
      (tr("responses"), status.responsesInWords),
    ]
    let rows = (facts + status.app.effectiveSettings.assignments).filter { !$1.isEmpty }.map { [$0, $1] }
    try Table(columns: [.init(title: status.app.id.text), .init(title: "", isElastic: true)], rows: rows).print()
  }
}

/// What an app may do. The raw value is for `--json`.
private enum Standing: String {
  case allowed, quiet, provisional, denied
  case undecided = "not decided"

  var label: String {
    switch self {
    case .allowed: tr("allowed")
    case .quiet: tr("quiet")
    case .provisional: tr("provisional")
    case .denied: tr("denied")
    case .undecided: tr("not decided")
    }
  }
}

extension AppStatus {
  fileprivate var standing: Standing {
    switch app.authorization {
    case .denied: .denied
    case .provisional: .provisional
    case .notDetermined where app.usesLibrary: .undecided
    case .authorized, .notDetermined: app.settings.style == .quiet ? .quiet : .allowed
    }
  }

  fileprivate var responsesInWords: String {
    guard app.takesResponses || !app.granted.isEmpty || waitingResponses > 0 else { return "" }
    let route =
      switch launcher {
      case .command: tr("start it by its command")
      case .desktopEntry: tr("start it by its desktop entry")
      case .none: tr("wait for its next run")
      }
    guard waitingResponses > 0 else { return route }
    return tr(waitingResponses, one: "\(waitingResponses) waiting", other: "\(waitingResponses) waiting") + "; " + route
  }

  fileprivate var jsonView: Value {
    .object([
      "app": app.id, "name": displayName, "status": standing.rawValue, "authorization": app.authorization,
      "pending": pendingCount,
      "badge": app.badgeCount, "running": isRunning, "launcher": launcher, "waiting-responses": waitingResponses,
      "settings": app.effectiveSettings,
    ])
  }
}

extension Settings {
  fileprivate init(assignments: some Collection<String>) throws {
    try require(!assignments.isEmpty, tr("say what to set, as in 'sound=off'. See 'popcue help apps'."))
    let switches = ["on": true, "yes": true, "true": true, "off": false, "no": false, "false": false]
    var fields: [String: Value] = [:]
    for assignment in assignments {
      let (spelling, text) = try assignment.splitOnce(at: "=").required(
        tr("expected SETTING=VALUE, found \(assignment.quoted)"))
      let name = spelling.lowercased()
      let word = text.lowercased()
      switch name {
      case "push-server": fields[name] = .text(text)
      case "snooze": fields[name] = try Failure.naming(name) { try Span(spelling: text).value }
      case "sound" where switches[word] == nil, "default-sound":
        fields["default-sound"] = try Failure.naming(name) { .text(try Self.soundName(spelled: text)) }
      default: fields[name] = switches[word].map { .bool($0) } ?? .text(word)
      }
    }
    try self.init(.fields(fields), strict: true)
  }

  private static func soundName(spelled spelling: String) throws -> String {
    let sound = try Sound(spelling: spelling)
    try require(
      sound.file == nil, tr("expected a sound's name. A file gets one by being put in \(Environment.dataHome)/sounds."))
    if let absence = sound.absenceInWords { throw Failure(.invalid, absence) }
    return sound.name
  }

  fileprivate var assignments: [(String, String)] {
    var texts = (value.fields ?? [:]).mapValues { $0.text ?? ($0 == .bool(true) ? "on" : "off") }
    texts["snooze"] = snooze?.spelling()
    texts["default-sound"] = defaultSound.map { Sound(named: $0).shortName }
    return texts.map { ($0, $1) }.sorted(by: <)
  }
}
