import Foundation
internal import PopcueSystem

/// An item that depends on the activity, and is made only once one has been chosen.
public protocol UIActivityItemSource: AnyObject {
  /// Something of the same type, by which the sheet chooses what to offer. A file need not exist yet.
  @MainActor func activityViewControllerPlaceholderItem(_ activityViewController: UIActivityViewController) -> Any

  /// The real item. With `nil`, it is left out.
  @MainActor func activityViewController(
    _ activityViewController: UIActivityViewController, itemForActivityType activityType: UIActivity.ActivityType?
  ) -> Any?

  /// The subject of a mail or a reminder. It is asked once, as the sheet opens, with no activity.
  @MainActor func activityViewController(
    _ activityViewController: UIActivityViewController, subjectForActivityType activityType: UIActivity.ActivityType?
  ) -> String

  /// The type of an item that is `Data`.
  @MainActor func activityViewController(
    _ activityViewController: UIActivityViewController,
    dataTypeIdentifierForActivityType activityType: UIActivity.ActivityType?
  ) -> String
}

extension UIActivityItemSource {
  /// There is none.
  @MainActor public func activityViewController(
    _ activityViewController: UIActivityViewController, subjectForActivityType activityType: UIActivity.ActivityType?
  ) -> String { "" }

  /// The data's first bytes tell.
  @MainActor public func activityViewController(
    _ activityViewController: UIActivityViewController,
    dataTypeIdentifierForActivityType activityType: UIActivity.ActivityType?
  ) -> String { "" }
}

/// An item that takes time to make. Override `item`, which is read on another thread once an activity has been chosen.
open class UIActivityItemProvider: Operation, UIActivityItemSource, @unchecked Sendable {
  /// Something of the same type.
  public let placeholderItem: Any?
  private let chosen = Locked<UIActivity.ActivityType?>(nil)

  /// A file that is the placeholder need not exist yet.
  public init(placeholderItem: Any) {
    self.placeholderItem = placeholderItem
  }

  /// The activity that has been chosen.
  public internal(set) var activityType: UIActivity.ActivityType? {
    get { chosen.withLock { $0 } }
    set { chosen.withLock { $0 = newValue } }
  }

  /// The real item.
  open var item: Any { placeholderItem ?? "" }

  @MainActor open func activityViewControllerPlaceholderItem(_ activityViewController: UIActivityViewController) -> Any
  {
    placeholderItem ?? ""
  }

  /// The controller reads `item` in place of this.
  @MainActor open func activityViewController(
    _ activityViewController: UIActivityViewController, itemForActivityType activityType: UIActivity.ActivityType?
  ) -> Any? { item }

  @MainActor open func activityViewController(
    _ activityViewController: UIActivityViewController, subjectForActivityType activityType: UIActivity.ActivityType?
  ) -> String { "" }

  @MainActor open func activityViewController(
    _ activityViewController: UIActivityViewController,
    dataTypeIdentifierForActivityType activityType: UIActivity.ActivityType?
  ) -> String { "" }
}
