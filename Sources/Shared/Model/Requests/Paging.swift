package import PopcueBasics

package struct Query: Record {
  /// `nil` means every app.
  package var app: AppID?
  package var id: RequestID?
  /// Where the previous page ended. For `Wait`, a receipt's mark.
  package var after: [Int64] = []
  package var limit: Int?
  /// Only requests whose days a client has listed, and that it can replace without losing a snooze or a nag.
  package var onlyListedDays: Bool = false
  /// In place of what is pending: the reminders whose popups were closed today, newest first.
  package var onlyClosed: Bool = false
  /// For history.
  package var onlyMissed: Bool = false
  package var since: Instant?
  /// Words that the title, subtitle and body must have between them.
  package var search: String = ""
  /// For what is delivered: only reminders, questions and what has buttons.
  package var onlyAwaitingAnswer: Bool = false
  /// For what is pending: in the order of app and id, in which a request keeps its place whatever becomes of it.
  package var isByID: Bool = false
  /// The items will go into a file, so a page may hold more. Only the service sets it.
  package var isPacked: Bool = false

  package init() {}

  package init(app: AppID?, id: RequestID? = nil) {
    self.app = app
    self.id = id
  }

  /// For `ListCategories`, where `id` names a category.
  package init(app: AppID, category: CategoryID) {
    self.init(app: app, id: RequestID(category.text))
  }

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("id", &id)
    field("after", &after)
    field("limit", &limit)
    field("listed-days", &onlyListedDays)
    field("closed", &onlyClosed)
    field("missed", &onlyMissed)
    field("since", &since)
    field("search", &search)
    field("awaiting-answer", &onlyAwaitingAnswer)
    field("by-id", &isByID)
  }

  /// The query for the next page, if there is one and it is wanted.
  package func continuing<Item>(after page: Page<Item>) -> Query? {
    var next = self
    next.after = page.cursor
    next.limit = limit.map { $0 - page.items.count - page.packedCount }
    return next.after.isEmpty || next.limit ?? 1 <= 0 ? nil : next
  }

  package func matches(_ entry: HistoryEntry) -> Bool {
    (!onlyMissed || entry.includesMissed) && since.map { entry.listedDate >= $0 } ?? true
  }
}

package struct Page<Item: Record>: Record {
  package var items: [Item] = []
  /// What to pass as `after` for the next page. Empty on the last.
  package var cursor: [Int64] = []
  /// How many items went into the caller's file instead.
  package var packedCount: Int = 0

  package init() {}

  /// For a list that is always short.
  package init(all items: [Item]) {
    self.items = items
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("items", &items)
    field("cursor", &cursor)
    field("packed", &packedCount)
  }

  package func map<Other>(_ transform: (Item) throws -> Other) rethrows -> Page<Other> {
    var page = Page<Other>()
    page.items = try items.map(transform)
    page.cursor = cursor
    return page
  }
}
