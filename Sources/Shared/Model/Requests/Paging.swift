package import PopcueBasics

/// Which items a caller wants from a list, and where the page starts.
package struct Query: Record {
  /// `nil` means every app.
  package var app: AppID?
  package var id: RequestID?
  /// Where the previous page ended. For `Wait`, a receipt's mark.
  package var after: [Int64] = []
  package var limit: Int?
  /// Only requests whose days a client has listed, and that it can replace without losing a snooze or a nag.
  package var onlyListedDays: Bool = false
  /// For pending requests: list instead the reminders whose popups were closed today, newest first.
  package var onlyClosed: Bool = false
  /// For pending requests: only those that have no date, because they are paused or wait for a place.
  package var onlyUndated: Bool = false
  /// For history: only the entries that include a missed occurrence, and that have not been cleared.
  package var onlyMissed: Bool = false
  package var since: Instant?
  /// For events: only those that start before this.
  package var until: Instant?
  /// Words that must each appear in the title, the subtitle or the body.
  package var search: String = ""
  /// For pending requests and the delivered list: the words must all be in the title.
  package var searchesTitles: Bool = false
  /// For pending requests and the delivered list: only the requests in the list with this name.
  package var list: String?
  /// For the delivered list: only reminders, questions and notifications with buttons.
  package var onlyAwaitingAnswer: Bool = false
  /// For pending requests: sort by app and id, so that a request keeps its place even if its date changes.
  package var isByID: Bool = false
  /// The items will go into a file, so a page may hold more of them. Only the service sets this.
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
    field("undated", &onlyUndated)
    field("missed", &onlyMissed)
    field("since", &since)
    field("until", &until)
    field("search", &search)
    field("in-titles", &searchesTitles)
    field("list", &list)
    field("awaiting-answer", &onlyAwaitingAnswer)
    field("by-id", &isByID)
  }

  /// The query for the page after `page`. `nil` if that was the last page, or if the limit has been reached.
  package func continuing<Item>(after page: Page<Item>) -> Query? {
    var next = self
    next.after = page.cursor
    next.limit = limit.map { $0 - page.items.count - page.packedCount }
    return next.after.isEmpty || next.limit ?? 1 <= 0 ? nil : next
  }

  package func matches(_ entry: HistoryEntry) -> Bool {
    (!onlyMissed || (entry.includesMissed && !entry.isCleared)) && since.map { entry.listedDate >= $0 } ?? true
  }
}

/// A stretch of a list, small enough for one reply. A bus disconnects the sender of a very large message.
package struct Page<Item: Record>: Record {
  package var items: [Item] = []
  /// What to pass as `after` for the next page. Empty on the last page.
  package var cursor: [Int64] = []
  /// How many items went into the caller's file instead of ``items``.
  package var packedCount: Int = 0

  package init() {}

  /// Makes the only page of a list that is always short.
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
