import PopcueExtensions
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `extensions`.
extension Context {
  private enum Verb { case list, enable, disable, run }

  private static let samplePayload =
    #"{"aps": {"alert": {"title": "Sample", "body": "From popcue extensions try"}, "mutable-content": 1}}"#

  func extensions() throws -> ExitStatus {
    let verb: Verb = try (operands.first ?? "list").choice(among: [
      "list": .list, "enable": .enable, "disable": .disable, "try": .run,
    ])
    let names = operands.dropFirst().map { $0.removingSuffix(".extension") ?? $0 }
    try require(verb == .list || !names.isEmpty, "NAME is missing. 'popcue extensions' lists them.")
    switch verb {
    case .list:
      try listExtensions()
    case .enable, .disable:
      for name in names {
        var change = ExtensionChange()
        change.id = name
        change.isEnabled = verb == .enable
        try client.call(Interface.configureExtension, change)
        say("\(name.quoted) is \(verb == .enable ? "enabled" : "disabled")")
        try printIfJSON(["name": name, "enabled": verb == .enable])
      }
    case .run:
      try require(names.count <= 2, "try takes one NAME, and at most one FILE")
      try tryExtension(names[0], on: operands.dropFirst(2).first)
    }
    return .done
  }

  private func listExtensions() throws {
    let statuses = try client.all(Interface.listExtensions, Query(app: options[.app]))
    if wantsJSON { return try Output.print(json: .list(statuses.map(\.jsonView))) }
    guard !statuses.isEmpty else { return say("no extension is installed. See 'popcue help extensions'.") }
    let columns: [Table.Column] = [
      .init(title: "NAME"), .init(title: "POINT"), .init(title: "APP"), .init(title: "STATE"), .init(title: "FAULT"),
    ]
    let rows = statuses.map { status in
      let manifest = status.manifest
      return [manifest.id, manifest.point?.rawValue ?? "", manifest.app, status.state, status.faultInWords ?? ""]
    }
    try Table(columns: columns, rows: rows).print()
  }

  /// It runs here, with this terminal's variables, and nothing is shown or stored.
  private func tryExtension(_ name: String, on file: String?) throws {
    let manifests = try client.all(Interface.listExtensions, Query()).map(\.manifest)
    guard let manifest = manifests.first(where: { $0.id == name }) else {
      throw Failure(unknownExtension: name, among: manifests.map(\.id))
    }
    if let fault = manifest.fault { throw Failure(.invalid, "\(manifest.path): \(fault)") }
    try require(manifest.point == .service, "\(name.quoted) is for a point that this version of Popcue does not run")
    let time = try options.span(.timeout) ?? ServiceExchange.time
    var requests: [Request] = []
    try file.map { try PushFile.read($0) { requests.append(try $0.get()) } }
    if requests.isEmpty { requests = [try Request(pushPayload: Value(json: Self.samplePayload.utf8))] }
    ThisProcess.surviveFailedWrites()
    for var request in requests {
      request.key = Key(app: manifest.app, id: "sample")
      try run(manifest, on: request, for: time)
    }
  }

  private func run(_ manifest: Manifest, on request: Request, for time: Span) throws {
    let start = SystemClock.uptime
    let answer: ServiceExchange.Answer
    do throws(Cause) {
      let process = try ExtensionProcess(manifest, environment: Environment.all, trace: show)
      answer = try ServiceExchange.run(request, through: process, until: start + time)
      process.finish()
    } catch {
      let advice =
        error.number == 0 && error.code == .extensionStopped ? " An answer has the key 'content' or 'drop'." : ""
      throw Failure(.unavailable, "\(error.inWords). The plain notification would be shown.\(advice)")
    }
    let content: Content? = if case .content(let content, _) = answer { content } else { nil }
    guard !wantsJSON else { return try printIfJSON(["content": content, "drop": content == nil]) }
    let result = content.map {
      "shown as \($0.title.quoted), \($0.body.quoted), with \($0.files.count.counting("file"))"
    }
    try Output.print("It would be \(result ?? "dropped").".terminalSafe)
  }

  private func show(_ trace: ExtensionProcess.Trace) {
    let lines =
      switch trace {
      case .sent(let message): ["> " + message.json]
      case .received(let line): ["< " + line]
      case .complained(let text): text.split(separator: "\n").map { "! " + $0 }
      }
    for line in lines {
      if wantsJSON { say(line) } else { try? Output.print(line.terminalSafe) }
    }
  }
}

extension ExtensionStatus {
  fileprivate var state: String {
    if manifest.fault != nil { return "faulty" }
    return !isEnabled ? "disabled" : manifest.point == .service ? "enabled" : "not run by this version"
  }

  var faultInWords: String? { manifest.fault ?? lastFailure.map { "at its last run, " + $0.inWords } }

  fileprivate var jsonView: Value {
    .object([
      "name": manifest.id, "title": manifest.name.nonEmpty, "point": manifest.point, "app": manifest.app.nonEmpty,
      "path": manifest.path, "exec": manifest.command, "enabled": isEnabled, "fault": faultInWords,
    ])
  }
}
