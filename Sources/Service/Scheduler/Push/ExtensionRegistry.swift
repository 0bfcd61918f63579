internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Owns which extensions the user has turned off, the order of the widgets, and how each extension's last run went.
struct ExtensionRegistry {
  private let store: any ExtensionStore
  private let environment: any HostEnvironment
  private let turn: Turn

  init(store: any ExtensionStore, environment: any HostEnvironment, turn: Turn) {
    self.store = store
    self.environment = environment
    self.turn = turn
  }

  func all() throws -> [ExtensionStatus] {
    try environment.manifests.map(status)
  }

  /// The app's first enabled service extension that can run, or else its first enabled one that is faulty.
  func service(of app: AppID) throws -> Manifest? {
    let own = environment.manifests.filter { $0.point ?? .service == .service && $0.app == app }
    let enabled = try own.filter { try status(of: $0).isEnabled }
    return enabled.first { $0.fault == nil } ?? enabled.first
  }

  /// Whether a content extension draws the showing's full view.
  func hasCard(_ showing: Showing) throws -> Bool {
    guard showing.purpose == nil else { return false }
    return try environment.manifests.contains { try $0.draws(showing.request) && status(of: $0).isEnabled }
  }

  func requireInstalled(_ wanted: [ExtensionID]) throws {
    let ids = environment.manifests.map(\.id)
    if let unknown = wanted.first(where: { !ids.contains($0) }) {
      throw Failure(unknownExtension: unknown, among: ids)
    }
  }

  func configure(_ id: ExtensionID, isEnabled: Bool?, isExpanded: Bool?) throws {
    try requireInstalled([id])
    var state = try store.extensionState(id)
    state.isEnabled = isEnabled ?? state.isEnabled
    state.isExpanded = isExpanded ?? state.isExpanded
    try store.save(state)
    turn.announce(Key.defaultApp)
  }

  func arrangeWidgets(_ ids: [ExtensionID]) throws {
    try requireInstalled(ids)
    for manifest in environment.manifests {
      var state = try store.extensionState(manifest.id)
      let position = ids.firstIndex(of: manifest.id)
      try require(position == nil || manifest.point ?? .widget == .widget, tr("\(manifest.id.quoted) is not a widget"))
      guard position != state.position else { continue }
      state.position = position
      try store.save(state)
    }
    turn.announce(Key.defaultApp)
  }

  func ran(_ id: ExtensionID, failure: Cause?) throws {
    var state = try store.extensionState(id)
    guard state.lastFailure != failure else { return }
    state.lastFailure = failure
    try store.save(state)
  }

  private func status(of manifest: Manifest) throws -> ExtensionStatus {
    let state = try store.extensionState(manifest.id)
    var status = ExtensionStatus()
    status.manifest = manifest
    status.isEnabled = state.isEnabled
    status.lastFailure = state.lastFailure
    status.position = state.position
    status.isExpanded = state.isExpanded
    return status
  }
}
