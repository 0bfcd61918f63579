internal import PopcueBasics
package import PopcueModel

/// Points the paths in stored records from one home folder to another. The text of a shell command stays as it is.
package struct HomeMove {
  private let old: String
  private let new: String

  package init(from old: String, to new: String) {
    self.old = old.removingSuffix("/") ?? old
    self.new = new.removingSuffix("/") ?? new
  }

  package func apply(to request: inout Request) {
    request.workingFolder = moved(request.workingFolder)
    request.searchPath = request.searchPath.pieces(separatedBy: ":").map(moved).joined(separator: ":")
    request.link = request.link.map(moved)
    if let file = request.origin?.file { request.origin?.file = moved(file) }
    apply(to: &request.actions)
  }

  package func apply(to actions: inout [Action]) {
    for index in actions.indices { actions[index].target = moved(actions[index].target) }
  }

  package func apply(to identity: inout Identity) {
    identity.icon = moved(identity.icon)
    identity.launchCommand = identity.launchCommand.map(moved)
    identity.programFolder = moved(identity.programFolder)
  }

  package func apply(to line: inout SyncedLine) {
    line.origin.file = moved(line.origin.file)
    for index in line.removedRows.indices { apply(to: &line.removedRows[index].request) }
  }

  package func apply(to source: inout CalendarSource) {
    source.address = moved(source.address)
  }

  private func moved(_ path: String) -> String {
    guard !old.isEmpty, let rest = path.removingPrefix(old), rest.isEmpty || rest.isAbsolutePath else { return path }
    return new + rest
  }
}
