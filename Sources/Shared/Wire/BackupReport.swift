package import PopcueBasics

/// How a backup or a restore went. `popcued` does the job, and prints this for the command.
package struct BackupReport: Record {
  package var file: String = ""
  /// When the backup was made. `nil` for a restore from a folder, which records no date.
  package var date: Instant?
  package var pendingCount: Int = 0
  /// How many notifications name files that are no longer in the data folder.
  package var lostFileCount: Int = 0
  /// The first few files that were left out because their names are not UTF-8.
  package var leftOut: [String] = []
  /// Where a restore has kept what it replaced.
  package var keptFolder: String?
  package var refusal: Refusal?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("file", &file)
    field("date", &date)
    field("pending", &pendingCount)
    field("lost-files", &lostFileCount)
    field("left-out", &leftOut)
    field("kept", &keptFolder)
    field("refusal", &refusal)
  }
}
