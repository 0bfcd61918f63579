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
  /// Lines that are removed are not kept for a return.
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
  /// What is stored for a line that was added or changed, which may keep dates that its words no longer tell.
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

  /// Of the lines that were added, changed and removed, this many each are described.
  package static let mostDescribed: Int = 500

  package var added: [Int] = []
  package var changed: [Int] = []
  package var outcomes: [Outcome] = []
  /// Those with nothing pending.
  package var passed: [Int] = []
  package var unchangedCount: Int = 0
  /// The first few.
  package var removed: [SyncedLine] = []
  package var removedCount: Int = 0
  /// How many requests still come from each synced file that no longer exists.
  package var leftInLostFiles: [String: Int] = [:]
  /// The first line whose time is unclear and has not been synced before. If there is one, nothing was stored.
  package var unclear: Int?
  /// For lines whose time has to be read again. If there are any, nothing was stored.
  package var precedents: [Precedent] = []

  package init() {}

  /// Every line could be compared as it was sent.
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
