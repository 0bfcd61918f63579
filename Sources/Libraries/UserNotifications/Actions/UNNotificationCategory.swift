import Foundation
internal import PopcueBasics
internal import PopcueModel

/// How a category's notifications behave.
public struct UNNotificationCategoryOptions: OptionSet, Hashable, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  /// The delegate hears when the user closes a popup, as far as the desktop reports it.
  public static let customDismissAction: Self = .init(rawValue: 1)
  /// Has no effect on Linux.
  public static let allowInCarPlay: Self = .init(rawValue: 2)
  /// The title is shown while previews are hidden.
  public static let hiddenPreviewsShowTitle: Self = .init(rawValue: 4)
  /// The subtitle is shown while previews are hidden.
  public static let hiddenPreviewsShowSubtitle: Self = .init(rawValue: 8)
  /// Has no effect on Linux.
  public static let allowAnnouncement: Self = .init(rawValue: 16)
}

/// A set of buttons and options, which content chooses by its `categoryIdentifier`.
open class UNNotificationCategory: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  let record: Category

  init(_ record: Category) {
    self.record = record
  }

  /// A category with up to 16 actions, which are offered in order.
  public convenience init(
    identifier: String, actions: [UNNotificationAction], intentIdentifiers: [String],
    options: UNNotificationCategoryOptions = []
  ) {
    self.init(
      identifier: identifier, actions: actions, intentIdentifiers: intentIdentifiers, hiddenPreviewsBodyPlaceholder: "",
      options: options)
  }

  /// A category with text to show while previews are hidden.
  public convenience init(
    identifier: String, actions: [UNNotificationAction], intentIdentifiers: [String],
    hiddenPreviewsBodyPlaceholder: String, options: UNNotificationCategoryOptions = []
  ) {
    self.init(
      identifier: identifier, actions: actions, intentIdentifiers: intentIdentifiers,
      hiddenPreviewsBodyPlaceholder: hiddenPreviewsBodyPlaceholder, categorySummaryFormat: nil, options: options)
  }

  /// A category with a summary line for threads.
  public convenience init(
    identifier: String, actions: [UNNotificationAction], intentIdentifiers: [String],
    hiddenPreviewsBodyPlaceholder: String?, categorySummaryFormat: String?, options: UNNotificationCategoryOptions = []
  ) {
    var record = Category()
    record.id = CategoryID(identifier)
    record.intents = intentIdentifiers
    record.actions = actions.map(\.stored)
    record.hiddenPlaceholder = hiddenPreviewsBodyPlaceholder ?? ""
    record.summaryFormat = categorySummaryFormat ?? ""
    record.reportsDismissal = options.contains(.customDismissAction)
    record.allowsCarPlay = options.contains(.allowInCarPlay)
    record.allowsAnnouncement = options.contains(.allowAnnouncement)
    record.showsTitleWhenHidden = options.contains(.hiddenPreviewsShowTitle)
    record.showsSubtitleWhenHidden = options.contains(.hiddenPreviewsShowSubtitle)
    self.init(record)
  }

  /// What content calls it.
  open var identifier: String { record.id.text }

  /// Its buttons.
  open var actions: [UNNotificationAction] { record.actions.map(UNNotificationAction.make) }

  /// Kept, but without effect on Linux.
  open var intentIdentifiers: [String] { record.intents }
  /// The body while previews are hidden. `%u` is the number of notifications.
  open var hiddenPreviewsBodyPlaceholder: String { record.hiddenPlaceholder }
  /// A thread's summary line. `%u` is the count, and `%@` the summary arguments.
  open var categorySummaryFormat: String { record.summaryFormat }

  /// How its notifications behave.
  open var options: UNNotificationCategoryOptions {
    .init(chosen: [
      (.customDismissAction, record.reportsDismissal), (.allowInCarPlay, record.allowsCarPlay),
      (.hiddenPreviewsShowTitle, record.showsTitleWhenHidden),
      (.hiddenPreviewsShowSubtitle, record.showsSubtitleWhenHidden), (.allowAnnouncement, record.allowsAnnouncement),
    ])
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? UNNotificationCategory else { return false }
    return record == other.record
  }

  open override var hash: Int { record.id.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: record) }

  public required init?(coder: NSCoder) {
    guard let decoded: Category = coder.decodeValue() else { return nil }
    record = decoded
  }
}
