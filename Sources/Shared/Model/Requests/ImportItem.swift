package import PopcueBasics

/// One item of an import, of a sync or of the inbox.
package struct ImportItem: Record {
  /// Where it stood in the user's file, for messages.
  package var line: Int = 0
  package var pending: Pending?
  package var categories: CategoryChange?
  package var app: App?
  package var quiet: QuietHours?
  /// Its request is a line of a synced file, which changes an earlier form of itself and does not replace it.
  package var isSynced: Bool = false
  /// The path that its file had when that line was last synced, if it has been moved since.
  package var formerFile: String?
  /// The time of that line could not be read, so it has to be one that was synced before.
  package var isUnclear: Bool = false
  /// The sender would read that line's time again, if it were told of a ``Precedent``.
  package var takesPrecedent: Bool = false
  /// A line that its file no longer has.
  package var removedLine: SyncedLine?
  /// That line is not kept for a return.
  package var forgetsLine: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("line", &line)
    field("request", &pending)
    field("categories", &categories)
    field("app", &app)
    field("quiet", &quiet)
    field("synced", &isSynced)
    field("former-file", &formerFile)
    field("unclear", &isUnclear)
    field("takes-precedent", &takesPrecedent)
    field("removed", &removedLine)
    field("forget", &forgetsLine)
  }
}
