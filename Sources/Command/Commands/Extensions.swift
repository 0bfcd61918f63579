import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueTime
import PopcueWire

// `extensions`.
extension Context {
  private enum Verb { case list, enable, disable, run }

  func extensions() throws -> ExitStatus {
    let verb: Verb = try (operands.first ?? "list").choice(among: [
      "list": .list, "enable": .enable, "disable": .disable, "try": .run,
    ])
    let names = operands.dropFirst().map { ExtensionID($0.removingSuffix(".extension") ?? $0) }
    try require(verb == .list || !names.isEmpty, tr("NAME is missing. 'popcue extensions' lists them."))
    switch verb {
    case .list:
      try listExtensions()
    case .enable, .disable:
      for name in names {
        var change = ExtensionChange()
        change.id = name
        change.isEnabled = verb == .enable
        try client.call(Interface.configureExtension, change)
        say(verb == .enable ? tr("\(name.quoted) is enabled") : tr("\(name.quoted) is disabled"))
        try printIfJSON(["name": name, "enabled": verb == .enable])
      }
    case .run:
      try require(names.count <= 2, tr("try takes one NAME, and at most one FILE"))
      try ExtensionTrial(manifest: manifest(named: names[0]), context: self).run(on: operands.dropFirst(2).first)
    }
    return .done
  }

  private func listExtensions() throws {
    let statuses = try client.all(Interface.listExtensions, Query(app: options.app))
    if wantsJSON { return try Output.print(json: .list(statuses.map(\.jsonView))) }
    guard !statuses.isEmpty else { return say(tr("no extension is installed. See 'popcue help extensions'.")) }
    let columns: [Table.Column] = [
      .init(title: tr("NAME")), .init(title: tr("POINT")), .init(title: tr("APP")), .init(title: tr("STATE")),
      .init(title: tr("FAULT")),
    ]
    let rows = statuses.map { status in
      let manifest = status.manifest
      return [
        manifest.id.text, manifest.point?.rawValue ?? "", manifest.app.text, status.state, status.faultInWords ?? "",
      ]
    }
    try Table(columns: columns, rows: rows).print()
  }

  private func manifest(named name: ExtensionID) throws -> Manifest {
    let manifests = try client.all(Interface.listExtensions, Query()).map(\.manifest)
    guard let manifest = manifests.first(where: { $0.id == name }) else {
      throw Failure(unknownExtension: name, among: manifests.map(\.id))
    }
    return manifest
  }
}

extension ExtensionStatus {
  fileprivate var state: String {
    if manifest.fault != nil { return tr("faulty") }
    return !isEnabled ? tr("disabled") : manifest.point == .widget && position == nil ? tr("not added") : tr("enabled")
  }

  var faultInWords: String? {
    let lastRun = manifest.fault == nil ? lastFailure.map { tr("at its last run, \($0.inWords)") } : nil
    let ignored = manifest.remarks.joined(separator: " ").nonEmpty.map { tr("in its manifest: \($0)") }
    return [manifest.fault, lastRun, ignored].compactMap { $0 }.joined(separator: "; ").nonEmpty
  }

  fileprivate var jsonView: Value {
    .object([
      "name": manifest.id, "title": manifest.name.nonEmpty, "point": manifest.point, "app": manifest.app.nonEmpty,
      "path": manifest.path, "exec": manifest.command, "enabled": isEnabled, "fault": faultInWords,
    ])
  }
}
