package import PopcueBasics

/// One item of an import, of a sync or of the inbox.
package struct ImportItem: Record {
  /// The item's line number in the user's file, for messages.
  package var line: Int = 0
  package var pending: Pending?
  package var categories: CategoryChange?
  package var app: App?
  package var quiet: QuietHours?
  /// The request comes from a line of a synced file, so it updates what that line stored before instead of replacing
  /// it.
  package var isSynced: Bool = false
  /// The path that the synced file had when this line was last synced, if the file has been moved since.
  package var formerFile: String?
  /// The line's time could not be read, so the line is accepted only if it was synced with that time before.
  package var isUnclear: Bool = false
  /// The sender would read the line's time again if it were given a ``Precedent``.
  package var takesPrecedent: Bool = false
  /// A line that the synced file no longer has.
  package var removedLine: SyncedLine?
  /// ``removedLine`` is forgotten at once, instead of being kept in case it comes back.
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
