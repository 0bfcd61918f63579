package import PopcueModel
package import PopcueTime

/// What the centre knows, and the rows that it makes of that.
package struct CenterState {
  package enum DeliveredRow: Equatable, Sendable {
    case app(id: String, name: String, count: Int)
    case thread(name: String, count: Int)
    case notice(Notice)
  }

  package struct UpcomingRow: Equatable, Sendable {
    package let key: Key
    package let title: String
    package let detail: String
    package let isPaused: Bool
    package let hasDate: Bool
    package let repeats: Bool
  }

  package var apps: [AppStatus] = [] {
    didSet { if apps.map(\.app.authorization) != oldValue.map(\.app.authorization) { remakeNotices() } }
  }
  package var categories: [Identifier: [Category]] = [:] {
    didSet { if categories != oldValue { remakeNotices() } }
  }
  package var pending: [Pending] = []
  private var delivered: [Key: Showing] = [:]
  private var notices: [Key: Notice] = [:]

  package init() {}

  package var hasDelivered: Bool { !delivered.isEmpty }
  package var appsWithCategories: Set<Identifier> {
    Set(notices.values.filter { !$0.content.category.isEmpty }.map { Identifier($0.key.app) })
  }

  package mutating func setDelivered(_ showing: Showing?, for key: Key) {
    delivered[key] = showing?.purpose == .summary ? nil : showing
    notices[key] = delivered[key].map(notice)
  }

  package mutating func replaceDelivered(with showings: [Showing]) {
    delivered = [:]
    notices = [:]
    for showing in showings { setDelivered(showing, for: showing.key) }
  }

  private mutating func remakeNotices() {
    notices = delivered.mapValues(notice)
  }

  package func name(of app: String) -> String { apps.first(withID: app)?.displayName.nonEmpty ?? app }

  package func notice(_ showing: Showing) -> Notice {
    let category = categories[Identifier(showing.key.app)]?.first {
      $0.id.isSameID(as: showing.request.content.category)
    }
    return Notice(showing, category: category, app: apps.first(withID: showing.key.app)?.app)
  }

  /// Apps, and threads within them, in the order of their newest notification.
  package var deliveredRows: [DeliveredRow] {
    let newestFirst = notices.values.sorted { $0.serial > $1.serial }
    return newestFirst.grouped(by: \.key.app).flatMap { notices in
      let app = notices[0].key.app
      let threads = notices.grouped(by: \.content.thread)
      // Those of no thread come first, where they cannot be taken for part of one.
      let ordered = threads.filter { $0[0].content.thread.isEmpty } + threads.filter { !$0[0].content.thread.isEmpty }
      return [.app(id: app, name: name(of: app), count: notices.count)]
        + ordered.flatMap { members in
          (members[0].content.thread.nonEmpty.map { [.thread(name: $0, count: members.count)] } ?? [])
            + members.map(DeliveredRow.notice)
        }
    }
  }

  package func upcomingRows(now: Instant, zone: Zone) -> [UpcomingRow] {
    pending.map { item in
      let when = item.due.map { zone.readable($0, now: now) } ?? (item.pausedAt == nil ? "" : "Paused")
      let parts = [
        when, item.ruleInWords(now: now, zone: zone), item.key.app == Key.defaultApp ? "" : name(of: item.key.app),
      ]
      return UpcomingRow(
        key: item.key, title: item.request.content.headline,
        detail: parts.filter { !$0.isEmpty }.joined(separator: " · "),
        isPaused: item.pausedAt != nil, hasDate: item.due != nil, repeats: item.request.schedule.repeats)
    }
  }
}

extension [AppStatus] {
  package func first(withID id: String) -> AppStatus? {
    first { $0.app.id.isSameID(as: id) }
  }
}

extension Array {
  /// Groups in the order of their first member.
  fileprivate func grouped(by name: (Element) -> String) -> [[Element]] {
    var positions: [Identifier: Int] = [:]
    return reduce(into: []) { groups, item in
      let group = Identifier(name(item))
      if let position = positions[group] { return groups[position].append(item) }
      positions[group] = groups.count
      groups.append([item])
    }
  }
}

extension Array where Element: Equatable {
  /// The stretches that differ from `old`, last first, so that a list keeps its place and redraws little.
  package func splices(from old: [Element]) -> [(position: Int, removed: Int, added: Int)] {
    let tail = zip(reversed(), old.reversed()).prefix { $0 == $1 }.count
    let newEnd = count - tail
    let oldEnd = old.count - tail
    let shared = Swift.min(newEnd, oldEnd)
    var splices: [(position: Int, removed: Int, added: Int)] = []
    var start = 0
    while start < shared {
      if self[start] != old[start] {
        // A lone change is a heading whose count went up or down with a row further on.
        guard splices.count < 2, start + 1 < shared, self[start + 1] == old[start + 1] else { break }
        splices.append((start, 1, 1))
      }
      start += 1
    }
    if start < Swift.max(newEnd, oldEnd) { splices.append((start, oldEnd - start, newEnd - start)) }
    return splices.reversed()
  }
}
