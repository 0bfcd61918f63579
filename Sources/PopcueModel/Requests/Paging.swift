package struct Query: Record {
  /// `nil` means every app.
  package var app: String?
  package var id: String?
  /// Where the previous page ended. For `Wait`, a receipt's mark.
  package var after: [Int64] = []
  package var limit: Int?
  /// Only requests whose days a client has listed, and that it can replace without losing a snooze or a nag.
  package var onlyListedDays: Bool = false
  /// For history.
  package var onlyMissed: Bool = false
  package var since: Instant?
  /// Words that the title, subtitle and body must have between them.
  package var search: String = ""
  /// For what is delivered: only reminders, questions and what has buttons.
  package var onlyAwaitingAnswer: Bool = false

  package init() {}

  package init(app: String?, id: String? = nil) {
    self.app = app
    self.id = id
  }

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("id", &id)
    field("after", &after)
    field("limit", &limit)
    field("listed-days", &onlyListedDays)
    field("missed", &onlyMissed)
    field("since", &since)
    field("search", &search)
    field("awaiting-answer", &onlyAwaitingAnswer)
  }

  package func matches(_ entry: HistoryEntry) -> Bool {
    (!onlyMissed || entry.includesMissed) && since.map { entry.listedDate >= $0 } ?? true
  }
}

package struct Page<Item: Record>: Record {
  package var items: [Item] = []
  /// What to pass as `after` for the next page. Empty on the last.
  package var cursor: [Int64] = []

  package init() {}

  /// For a list that is always short.
  package init(all items: [Item]) {
    self.items = items
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("items", &items)
    field("cursor", &cursor)
  }

  package func map<Other>(_ transform: (Item) throws -> Other) rethrows -> Page<Other> {
    var page = Page<Other>()
    page.items = try items.map(transform)
    page.cursor = cursor
    return page
  }
}
