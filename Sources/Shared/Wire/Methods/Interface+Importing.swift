package import PopcueBasics
package import PopcueModel

// The methods that store a whole file of requests.
extension Interface {
  /// The file `parcels` holds a sequence of CBOR items, each an ``ImportItem``.
  package static let importRequests: Method<Nothing, Tally> = .init(
    name: "Import", isRepeatable: false, claimsPopups: true)
  package static let sync: Method<SyncOrder, SyncReport> = .init(name: "Sync", claimsPopups: true)
}

/// The lines of a file, as requests. Popcue's own clients pass them in the file `parcels`, as for an import.
package struct SyncOrder: Record {
  package var file: String = ""
  package var requests: [Request]?
  package var isDryRun: Bool = false
  /// Removed lines are forgotten at once, instead of being kept in case they come back.
  package var forgets: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("file", &file)
    field("requests", &requests)
    field("forget", &forgets)
    field("dry-run", &isDryRun)
  }
}

/// What a sync did. It names lines by their numbers, which keeps the reply to a long file short.
package struct SyncReport: Record {
  /// What is stored for a line that was added or changed. The schedule may keep earlier dates that the line's words
  /// alone would not give.
  package struct Outcome: Record {
    package var line: Int = 0
    package var schedule: Schedule = Schedule()
    package var next: Instant?
    package var isPaused: Bool = false

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("line", &line)
      schedule.map(&field)
      field("next", &next)
      field("paused", &isPaused)
    }
  }

  /// How many of the added, of the changed and of the removed lines are described in full.
  package static let mostDescribed: Int = 500

  package var added: [Int] = []
  package var changed: [Int] = []
  package var outcomes: [Outcome] = []
  /// The lines that have no date left, and so have nothing pending.
  package var passed: [Int] = []
  package var unchangedCount: Int = 0
  /// The first few lines that were removed.
  package var removed: [SyncedLine] = []
  package var removedCount: Int = 0
  /// How many requests still come from each synced file that no longer exists.
  package var leftInLostFiles: [String: Int] = [:]
  /// The first line whose time is unclear and has not been synced before. If there is one, nothing was stored.
  package var unclear: Int?
  /// A precedent for each line whose time has to be read again. If there are any, nothing was stored.
  package var precedents: [Precedent] = []

  package init() {}

  /// Whether every line could be compared as it was sent, so that none has to be read again.
  package var isComplete: Bool { unclear == nil && precedents.isEmpty }

  package mutating func map(_ field: inout FieldMap) {
    field("added", &added)
    field("changed", &changed)
    field("passed", &passed)
    field("unchanged", &unchangedCount)
    field("removed", &removed)
    field("removed-count", &removedCount)
    field("outcomes", &outcomes)
    field("left-in-lost-files", &leftInLostFiles)
    field("unclear", &unclear)
    field("precedents", &precedents)
  }
}
