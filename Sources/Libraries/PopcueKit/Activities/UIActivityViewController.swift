import Foundation
internal import PopcueBasics
internal import PopcueClient
internal import PopcueModel

/// The share sheet, in a window of its own. It needs `popcue-window`.
///
/// ```swift
/// let sheet = UIActivityViewController(activityItems: [photoURL], applicationActivities: nil)
/// sheet.completionWithItemsHandler = { activity, completed, _, _ in print(activity, completed) }
/// await sheet.present()
/// ```
@MainActor public final class UIActivityViewController {
  /// The activity, whether it completed, an ``NSExtensionItem`` with what it handed back, and what went wrong.
  public typealias CompletionWithItemsHandler = (UIActivity.ActivityType?, Bool, [Any]?, (any Error)?) -> Void

  /// Called once each time that the sheet has been presented, also if it could not be opened.
  public var completionWithItemsHandler: CompletionWithItemsHandler?
  /// What is not offered.
  public var excludedActivityTypes: [UIActivity.ActivityType]?

  private let items: [Any]
  private let activities: [UIActivity]
  private var offered: [UIActivity] = []
  private var window: WatchedWindow<ShareOrder, ShareOrder.Event>?
  private var ended: (() -> Void)?

  /// An item is a `String`, an `NSAttributedString`, a `URL`, `Data`, an item provider or a ``UIActivityItemSource``.
  public init(activityItems: [Any], applicationActivities: [UIActivity]?) {
    items = activityItems
    activities = applicationActivities ?? []
  }

  /// Shows the sheet, and returns once the completion handler has run. Cancelling the task closes the sheet.
  public func present() async {
    await withTaskCancellationHandler {
      await withCheckedContinuation { continuation in
        present { continuation.resume() }
        if Task.isCancelled { dismiss() }
      }
    } onCancel: {
      Task { @MainActor in dismiss() }
    }
  }

  /// Shows the sheet and returns at once. `completion` follows the completion handler.
  public func present(completion: @escaping @MainActor () -> Void) {
    guard ended == nil else {
      warn(tr("the share sheet is already up"))
      return completion()
    }
    ended = completion
    do {
      window = WatchedWindow(try ShareWindow(order())) { [self] in
        do { try handle($0.get()) } catch { finish(error: error) }
      }
    } catch {
      finish(error: error)
    }
  }

  /// Closes the sheet, as if the user had.
  public func dismiss() {
    if window != nil { finish() }
  }

  private var sources: [any UIActivityItemSource] { items.compactMap { $0 as? any UIActivityItemSource } }

  private func order() throws -> ShareOrder {
    let placeholders = items.map {
      ($0 as? any UIActivityItemSource)?.activityViewControllerPlaceholderItem(self) ?? $0
    }
    offered = activities.filter { $0.canPerform(withActivityItems: placeholders) }
    var order = ShareOrder(items: try shared(placeholders, for: nil))
    order.hasPlaceholders = !sources.isEmpty
    order.subject =
      sources.compactMap { $0.activityViewController(self, subjectForActivityType: nil).nonEmpty }.first ?? ""
    order.excluded = excludedActivityTypes?.map(\.rawValue) ?? []
    order.activities = offered.map { activity in
      let icon = activity.activityIconName ?? ""
      return .with {
        $0.type = activity.activityType?.rawValue ?? ""
        $0.title = activity.activityTitle ?? "\(type(of: activity))"
        $0.icon = icon.isAbsolutePath ? icon : themedIcon(icon) ?? icon
        $0.isShare = type(of: activity).activityCategory == .share
      }
    }
    return order
  }

  private func handle(_ event: ShareOrder.Event) {
    let type = event.activity?.nonEmpty.map { UIActivity.ActivityType($0) }
    switch event.kind {
    case .needsItems:
      Task { [window] in
        let made = await realItems(for: type)
        guard window === self.window else { return }
        do { window?.update(ShareOrder(items: try shared(made, for: type))) } catch { finish(type, error: error) }
      }
    case .handedOver:
      window.take()?.close()
      guard let activity = offered.dropFirst(event.position).first else { return finish() }
      activity.onFinish = { [self] in finish(type, isCompleted: $0) }
      Task {
        activity.prepare(withActivityItems: await realItems(for: type).compactMap { $0 })
        activity.perform()
      }
    case .completed:
      finish(type, isCompleted: true, returning: event.items.isEmpty ? nil : [NSExtensionItem(event.items)])
    case .cancelled:
      finish(type, error: event.reason.nonEmpty.map { Failure(.unavailable, $0) })
    }
  }

  /// One for each of `items`.
  private func realItems(for type: UIActivity.ActivityType?) async -> [Any?] {
    struct Made: @unchecked Sendable { let item: Any }
    var made: [Any?] = []
    for item in items {
      if let provider = item as? UIActivityItemProvider {
        provider.activityType = type
        let result = await withCheckedContinuation { continuation in
          Thread.detachNewThread { continuation.resume(returning: Made(item: provider.item)) }
        }
        made.append(result.item)
      } else if let source = item as? any UIActivityItemSource {
        made.append(source.activityViewController(self, itemForActivityType: type))
      } else {
        made.append(item)
      }
    }
    return made
  }

  private func shared(_ made: [Any?], for type: UIActivity.ActivityType?) throws -> [SharedItem] {
    try [SharedItem](
      sharing: zip(items, made).compactMap { item, thing in
        guard let data = thing as? Data, let source = item as? any UIActivityItemSource else { return thing }
        let identifier = source.activityViewController(self, dataTypeIdentifierForActivityType: type)
        return NSItemProvider(item: data, typeIdentifier: identifier)
      })
  }

  private func finish(
    _ type: UIActivity.ActivityType? = nil, isCompleted: Bool = false, returning items: [Any]? = nil,
    error: (any Error)? = nil
  ) {
    guard let ended = ended.take() else { return }
    window.take()?.close()
    completionWithItemsHandler?(type, isCompleted, items, error)
    ended()
  }
}
