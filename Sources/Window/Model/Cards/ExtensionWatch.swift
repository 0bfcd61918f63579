internal import PopcueBasics
package import PopcueModel
internal import PopcueWire

/// The installed extensions, as the service has them. It is read apart from the pages, since a lock cannot wait for those.
@MainActor package final class ExtensionWatch {
  private static let pause: Span = .milliseconds(100)

  package var onChange: () -> Void = {}
  /// `nil` until the service has answered, or has failed to.
  package private(set) var statuses: [ExtensionStatus]?
  private(set) var failure: Failure?

  private let service: any ServiceAccess
  private var isReading = false
  private var isStale = false

  package init(service: any ServiceAccess, known: [ExtensionStatus]? = nil) {
    self.service = service
    statuses = known
  }

  subscript(id: ExtensionID) -> ExtensionStatus? { statuses?.first { $0.manifest.id == id } }

  package func reload() {
    isStale = isReading
    guard !isReading else { return }
    isReading = true
    service.call(Interface.listExtensions, Query()) { [self] result in
      let old = statuses
      failure = result.failure
      statuses = (try? result.get().items) ?? statuses ?? []
      if statuses != old { onChange() }
      service.after(Self.pause) { [self] in
        isReading = false
        if isStale { reload() }
      }
    }
  }
}
