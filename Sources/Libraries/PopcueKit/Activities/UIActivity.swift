import Foundation
internal import PopcueModel

/// Something of the app's own that the share sheet offers. Subclass it.
@MainActor open class UIActivity: NSObject {
  /// Names an activity. An extension's is the name of its manifest.
  public struct ActivityType: RawRepresentable, Hashable, Sendable {
    /// Copy.
    public static let copyToPasteboard: ActivityType = ActivityType(BuiltInActivity.copy.rawValue)
    /// Mail.
    public static let mail: ActivityType = ActivityType(BuiltInActivity.mail.rawValue)
    /// Print.
    public static let print: ActivityType = ActivityType(BuiltInActivity.print.rawValue)
    /// Open With. Linux only.
    public static let openWith: ActivityType = ActivityType(BuiltInActivity.openWith.rawValue)
    /// Save As. Linux only.
    public static let saveAs: ActivityType = ActivityType(BuiltInActivity.saveAs.rawValue)
    /// Remind Me. Linux only.
    public static let remindMe: ActivityType = ActivityType(BuiltInActivity.remindMe.rawValue)

    // Apple's other activities are named so that code which excludes them compiles.

    /// Never offered on Linux.
    public static let addToReadingList: ActivityType = apple("AddToReadingList")
    /// Never offered on Linux.
    public static let airDrop: ActivityType = apple("AirDrop")
    /// Never offered on Linux.
    public static let assignToContact: ActivityType = apple("AssignToContact")
    /// Never offered on Linux.
    public static let markupAsPDF: ActivityType = apple("MarkupAsPDF")
    /// Never offered on Linux.
    public static let message: ActivityType = apple("Message")
    /// Never offered on Linux.
    public static let openInIBooks: ActivityType = apple("OpenInIBooks")
    /// Never offered on Linux.
    public static let postToFacebook: ActivityType = apple("PostToFacebook")
    /// Never offered on Linux.
    public static let postToFlickr: ActivityType = apple("PostToFlickr")
    /// Never offered on Linux.
    public static let postToTencentWeibo: ActivityType = apple("TencentWeibo")
    /// Never offered on Linux.
    public static let postToTwitter: ActivityType = apple("PostToTwitter")
    /// Never offered on Linux.
    public static let postToVimeo: ActivityType = apple("PostToVimeo")
    /// Never offered on Linux.
    public static let postToWeibo: ActivityType = apple("PostToWeibo")
    /// Never offered on Linux.
    public static let saveToCameraRoll: ActivityType = apple("SaveToCameraRoll")

    /// As `popcue share` prints it.
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
    /// Names an activity of the app's own.
    public init(_ rawValue: String) { self.rawValue = rawValue }

    private static func apple(_ name: String) -> ActivityType { ActivityType("com.apple.UIKit.activity." + name) }
  }

  /// Which group of the sheet it is in.
  public enum Category: Int, Sendable { case action, share }

  var onFinish: ((Bool) -> Void)?

  /// Makes one that does nothing.
  public override init() {}

  /// Which group of the sheet it is in.
  open class var activityCategory: Category { .action }
  /// What the completion handler calls it.
  open var activityType: ActivityType? { nil }
  /// Its label.
  open var activityTitle: String? { nil }
  /// In place of `activityImage`: a themed icon's name, a common SF Symbol's, or a picture's absolute path.
  open var activityIconName: String? { nil }

  /// Whether it is offered for these items, among which a placeholder stands for each that is made later.
  open func canPerform(withActivityItems activityItems: [Any]) -> Bool { false }
  /// Called once it has been chosen, with the real items.
  open func prepare(withActivityItems activityItems: [Any]) {}
  /// Override it to do the work, and then call `activityDidFinish`.
  open func perform() { activityDidFinish(false) }
  /// Has the controller's completion handler called.
  open func activityDidFinish(_ completed: Bool) { onFinish.take()?(completed) }
}
