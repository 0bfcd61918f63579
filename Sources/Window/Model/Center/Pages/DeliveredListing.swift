internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// Delivered notifications by app and thread. Each app has a list of its own, so that a busy one hides no other.
final class DeliveredListing: Listing {
  private static let groupSize = 10
  private static let appsAtOnce = 6

  private let source: ListingSource
  private var lists: [AppID: PagedList<Showing>] = [:]
  private var appCount = appsAtOnce

  init(from source: ListingSource) {
    self.source = source
  }

  var isLoaded: Bool { source.apps.isLoaded && lists.values.allSatisfy(\.isLoaded) }

  /// This also starts reading the apps that have come into the list.
  var rows: [Row] {
    let apps = senders.prefix(appCount + senders.count { source.undo.hidesRest(of: $0.app.id) })
    lists = Dictionary(apps.map { ($0.app.id, list(of: $0.app.id)) }) { first, _ in first }
    return apps.flatMap(rows)
  }

  func reload() {
    for list in lists.values { list.reload() }
  }

  func loadMore() {
    guard isLoaded, senders.count > appCount else { return }
    appCount += Self.appsAtOnce
    source.reader.onProgress()
  }

  private var senders: [AppStatus] {
    source.apps.all.filter { $0.deliveredCount > 0 }.sorted { $0.newestDelivered > $1.newestDelivered }
  }

  private func list(of app: AppID) -> PagedList<Showing> {
    lists[app]
      ?? PagedList(Interface.listDelivered, Query(app: app), first: Self.groupSize, reader: source.reader)
  }

  private func rows(of status: AppStatus) -> [Row] {
    let app = status.app.id
    let list = list(of: app)
    let showings = source.showings(in: list)
    let group = DeliveredGroup(app: app, name: source.apps.name(of: app), lastSerial: list.items.first?.serial ?? 0)
    let more = source.undo.hidesRest(of: app) ? nil : source.more(of: list)
    guard !showings.isEmpty || more != nil else { return [] }
    let count = showings.count + (more == nil ? 0 : max(1, status.deliveredCount - list.items.count))
    var heading = heading(.heading, of: group, count: count)
    heading.icon = status.displayIcon
    let threads = showings.grouped { $0.request.content.thread }
    // Those of no thread come first, where they cannot be taken for part of one.
    let ordered = threads.filter(\.name.text.isEmpty) + threads.filter { !$0.name.text.isEmpty }
    let members = ordered.flatMap { thread, members in
      let rows = members.map { Row($0, showsApp: false) }
      guard !thread.isEmpty else { return rows }
      let subgroup = DeliveredGroup(app: app, thread: thread, name: thread.text, lastSerial: group.lastSerial)
      let look = self.heading(.subheading, of: subgroup, count: more == nil ? members.count : nil)
      return [Row(look, in: app.text, as: "thread \(thread)")] + rows
    }
    return [Row(heading, in: app.text, as: "heading")] + members + (more.map { [.link($0, in: app.text)] } ?? [])
  }

  private func heading(_ kind: RowLook.Kind, of group: DeliveredGroup, count: Int?) -> RowLook {
    let clear = RowAction(tr("Clear")) { [source] in source.undo.hold(.clear(group)) }
    return RowLook(
      kind: kind, title: group.name.oneLine, time: count.map(String.init) ?? "", remove: clear, showsRemove: true)
  }
}
