internal import PopcueModel

/// Owns which extensions the user has turned off, and how each one's last run went.
struct ExtensionRegistry {
  private let store: any ExtensionStore
  private let environment: any HostEnvironment

  init(store: any ExtensionStore, environment: any HostEnvironment) {
    self.store = store
    self.environment = environment
  }

  func all() throws -> [ExtensionStatus] {
    try environment.manifests.map(status)
  }

  /// The app's first service extension that is enabled, and one that can run if there is any.
  func service(of app: String) throws -> Manifest? {
    let own = environment.manifests.filter { $0.point ?? .service == .service && $0.app.isSameID(as: app) }
    let enabled = try own.filter { try status(of: $0).isEnabled }
    return enabled.first { $0.fault == nil } ?? enabled.first
  }

  func setEnabled(_ isEnabled: Bool, of id: String) throws {
    let ids = environment.manifests.map(\.id)
    guard ids.contains(where: id.isSameID) else { throw Failure(unknownExtension: id, among: ids) }
    var state = try store.extensionState(id)
    state.isEnabled = isEnabled
    try store.save(state)
  }

  func ran(_ id: String, failure: Cause?) throws {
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
    return status
  }
}
