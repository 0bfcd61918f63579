internal import PopcueBasics
internal import PopcueExtensions
internal import PopcueModel
internal import PopcueRequests

/// A widget that the user has added. Its extension runs only while the Today page is on show.
@MainActor final class TodayWidget {
  private static let refreshTime: Span = .minutes(5)

  let host: CardHost
  /// Its row looks different.
  var onChange: () -> Void = {}
  var onOpen: (String) -> Void = { _ in }
  private(set) var isExpandable: Bool
  private(set) var isExpanded: Bool

  private let service: any ServiceAccess
  private let lastCard: LastCard
  private var saidExpandable: Bool?
  private var isActive = false
  private var updateCount = 0
  /// Of the host's gestures, the last that has opened something.
  private var spentGesture = 0

  init(_ status: ExtensionStatus, service: any ServiceAccess) {
    self.service = service
    lastCard = LastCard(of: status.manifest.id, in: service.setting.data)
    let last = lastCard.read()
    isExpandable = last?.isExpandable ?? false
    isExpanded = status.isExpanded
    host = CardHost(status, lastCard: last?.card, service: service)
    host.onMessage = { [weak self] in self?.heard($0) }
    host.keep = { [weak self] card, folder in
      self.map { $0.lastCard.write(card, isExpandable: $0.saidExpandable ?? $0.isExpandable, passing: folder) }
    }
    host.onDrawing = { [weak self] in
      guard let self, let flag = saidExpandable, flag != isExpandable else { return }
      isExpandable = flag
      onChange()
    }
  }

  var id: ExtensionID { host.manifest.id }

  func follow(_ status: ExtensionStatus, isOnShow: Bool) {
    host.manifest = status.manifest
    host.isConcealed = status.isConcealed
    guard isActive != (isOnShow && !status.isConcealed) else { return }
    isActive.toggle()
    if isActive { update() } else { host.stop() }
  }

  func toggleMode() {
    isExpanded.toggle()
    update()
  }

  func reload() {
    host.stop()
    update()
  }

  func remove() {
    isActive = false
    host.stop()
    lastCard.remove()
  }

  private func update() {
    guard isActive else { return }
    host.ask(.update(isExpanded: isExpanded))
    updateCount += 1
    service.after(Self.refreshTime) { [weak self, updateCount] in
      if updateCount == self?.updateCount { self?.update() }
    }
  }

  private func heard(_ message: CardMessage) {
    saidExpandable = message.isExpandable ?? saidExpandable
    // Only in answer to the user, or a widget could open without end.
    if let link = message.link, spentGesture < host.gestureCount {
      spentGesture = host.gestureCount
      do { onOpen(try link.asLink()) } catch {
        host.fail(Cause(.extensionNonsense, detail: Failure(error).at("'open'").description))
      }
    }
    if message.result == .failed { host.fail(Cause(.extensionGaveUp)) }
  }
}
