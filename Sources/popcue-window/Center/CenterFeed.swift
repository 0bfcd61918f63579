import PopcueModel
import PopcueWindowModel
import PopcueWire

/// Keeps the centre's state up to date, reading again only what has changed and never twice at once.
@MainActor final class CenterFeed {
  /// Beyond this, reading the whole list is quicker than reading each change.
  private static let mostSingleReads = 200

  private(set) var state = CenterState()
  var refreshed: () -> Void = {}
  /// Pending requests are read only while they are on show.
  var followsPending = false { didSet { schedule() } }

  private let link: ServiceLink
  /// `nil` when every key is stale.
  private var staleKeys: Set<Key>? = []
  private var isPendingStale = false
  private var areAppsStale = false
  private var isReading = false

  init(link: ServiceLink) {
    self.link = link
    link.connected = { [self] in
      staleKeys = nil
      noteUpdate()
    }
    link.updated = noteUpdate
  }

  func noteChange(to key: Key) {
    staleKeys?.insert(key)
    if staleKeys?.count ?? 0 > Self.mostSingleReads { staleKeys = nil }
    schedule()
  }

  private func noteUpdate() {
    isPendingStale = true
    areAppsStale = true
    schedule()
  }

  private func schedule() {
    guard !isReading, areAppsStale || staleKeys != [] || (isPendingStale && followsPending) else { return }
    isReading = true
    // Changes come in bursts.
    onMainLoop(afterMilliseconds: 40, read)
  }

  private func read() {
    // Names first, so that the first screenful has them.
    if state.apps.isEmpty { link.list(Interface.listApps, Query()) { [self] in state.apps = $0 } }
    if let staleKeys {
      for key in staleKeys {
        link.list(Interface.listDelivered, Query(app: key.app, id: key.id)) { [self] in
          state.setDelivered($0.first, for: key)
        }
      }
    } else {
      readAll(Interface.listDelivered, isFirstTime: !state.hasDelivered) { [self] in state.replaceDelivered(with: $0) }
    }
    if isPendingStale, followsPending {
      isPendingStale = false
      readAll(Interface.listPending, isFirstTime: state.pending.isEmpty) { [self] in state.pending = $0 }
    }
    staleKeys = []
    areAppsStale = false
    link.list(Interface.listApps, Query()) { [self] apps in
      state.apps = apps
      readCategories(of: state.appsWithCategories)
    }
  }

  /// The first screenful is shown without waiting for the rest.
  private func readAll<Item>(
    _ method: Method<Query, Page<Item>>, isFirstTime: Bool, keep: @escaping @MainActor ([Item]) -> Void
  ) {
    if isFirstTime {
      link.list(method, .with { $0.limit = 50 }) { [self] items in
        keep(items)
        if items.count == 50 { refreshed() }
      }
    }
    link.list(method, Query(), then: keep)
  }

  private func readCategories(of apps: Set<Identifier>) {
    guard let app = apps.first else {
      refreshed()
      isReading = false
      return schedule()
    }
    link.list(Interface.listCategories, Query(app: app.text)) { [self] categories in
      state.categories[app] = categories
      readCategories(of: apps.subtracting([app]))
    }
  }
}
