internal import PopcueBasics
internal import PopcueClient
internal import PopcueModel

/// An alert or an action sheet in a window of its own, modelled on `UIAlertController`. It needs `popcue-window`.
///
/// ```swift
/// let alert = AlertController(title: "Delete the list?", message: nil, preferredStyle: .alert)
/// alert.addAction(AlertAction(title: "Cancel", style: .cancel))
/// alert.addAction(AlertAction(title: "Delete", style: .destructive))
/// if try await alert.present()?.style == .destructive { deleteList() }
/// ```
@MainActor public final class AlertController {
  /// How the actions are laid out.
  public enum Style: Sendable {
    /// Always stacked, with Cancel set apart. It has no text fields.
    case actionSheet
    /// Two actions share a row, and more are stacked.
    case alert
  }

  private struct Showing {
    let window: WatchedWindow<Alert, Alert.Event>
    let completion: (Result<AlertAction?, any Error>) -> Void
  }

  /// The heading. It may change while the alert is up.
  public var title: String? { didSet { sendChanges() } }
  /// The text below the heading. It may change while the alert is up.
  public var message: String? { didSet { sendChanges() } }
  /// How the actions are laid out.
  public let preferredStyle: Style
  /// The action that Return chooses, if it is enabled. It is highlighted.
  public var preferredAction: AlertAction?
  /// In the order in which they were added.
  public private(set) var actions: [AlertAction] = []
  /// In the order in which they were added, or `nil` if there are none.
  public private(set) var textFields: [AlertTextField]?

  private var showing: Showing?
  private var seenEdit = 0

  /// Makes an alert with no actions yet.
  public init(title: String?, message: String?, preferredStyle: Style) {
    self.title = title
    self.message = message
    self.preferredStyle = preferredStyle
  }

  /// Adds a button, before the alert is presented. The cancel action is placed as on Apple's systems.
  public func addAction(_ action: AlertAction) {
    guard showing == nil else { return warn(tr("an action cannot be added to an alert that is up")) }
    action.owner = self
    actions.append(action)
  }

  /// Adds a text field, before the alert is presented. There may be two.
  public func addTextField(configurationHandler: ((AlertTextField) -> Void)? = nil) {
    guard showing == nil else { return warn(tr("a text field cannot be added to an alert that is up")) }
    let field = AlertTextField(owner: self)
    configurationHandler?(field)
    textFields = (textFields ?? []) + [field]
  }

  /// Shows the alert, and returns the chosen action once its handler has run.
  ///
  /// The result is `nil` if the alert was dismissed from code or the task was cancelled. It throws if the alert is not
  /// valid, or no window can be opened.
  @discardableResult
  public func present() async throws -> AlertAction? {
    try await withTaskCancellationHandler {
      guard !Task.isCancelled else { return nil }
      return try await withCheckedThrowingContinuation { continuation in present { continuation.resume(with: $0) } }
    } onCancel: {
      Task { @MainActor in dismiss() }
    }
  }

  /// Shows the alert and returns at once. `completion` is called once, as the async form would return.
  public func present(completion: @escaping @MainActor (Result<AlertAction?, any Error>) -> Void) {
    do {
      try require(showing == nil, tr("the alert is already up"))
      seenEdit = 0
      let window = WatchedWindow(try AlertWindow(record)) { [self] in
        do { try handle($0.get()) } catch { finish(.failure(error)) }
      }
      showing = Showing(window: window, completion: completion)
    } catch {
      completion(.failure(error))
    }
  }

  /// Closes the alert without calling any action's handler.
  public func dismiss() {
    finish(.success(nil))
  }

  func sendChanges() {
    showing?.window.update(record)
  }

  private var record: Alert {
    var alert = Alert()
    alert.title = title ?? ""
    alert.message = message ?? ""
    alert.isSheet = preferredStyle == .actionSheet
    alert.buttons = actions.map { action in
      let role: Alert.Button.Role =
        action.style == .cancel ? .cancel : action.style == .destructive ? .destructive : .normal
      return .with {
        $0.title = action.title ?? ""
        $0.role = role
        $0.isEnabled = action.isEnabled
      }
    }
    alert.preferred = actions.firstIndex { $0 === preferredAction }
    alert.fields = textFields?.map(\.record) ?? []
    alert.seenEdit = textFields?.contains { $0.onChange != nil } == true ? seenEdit : nil
    return alert
  }

  private func handle(_ event: Alert.Event) {
    let edited = zip(textFields ?? [], event.texts).filter { $0.typed != $1 }
    for (field, text) in edited { field.typed = text }
    guard !event.isFinal else { return finish(.success(event.chosen.flatMap { actions.dropFirst($0).first })) }
    for (field, _) in edited { field.onChange?(field) }
    seenEdit = event.edit
    sendChanges()
  }

  private func finish(_ result: Result<AlertAction?, any Error>) {
    guard let showing = showing.take() else { return }
    showing.window.close()
    if case .success(let action?) = result { action.handler?(action) }
    showing.completion(result)
  }
}
