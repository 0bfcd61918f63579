import Foundation
internal import PopcueBasics
package import PopcueModel

/// How much a notification may interrupt.
public enum UNNotificationInterruptionLevel: UInt, Sendable {
  /// Low urgency, and no sound.
  case passive
  /// Normal urgency.
  case active
  /// Stays up until answered.
  case timeSensitive
  /// Breaks through Do Not Disturb. It needs `.criticalAlert`.
  case critical
}

/// Adopted only by Apple's own Intents types.
public protocol UNNotificationContentProviding: NSObjectProtocol {}

/// What a notification says. Make one with ``UNMutableNotificationContent``.
open class UNNotificationContent: NSObject, NSCopying, NSMutableCopying, NSSecureCoding, @unchecked Sendable {
  /// Everything but the user info, which is kept as objects so that `add` can say what is wrong with it.
  var fields: Content = Content()
  var info: [AnyHashable: Any] = [:]

  /// Empty content.
  public override init() {}

  init(_ record: Content) {
    fields = record
    info = UserInfo.dictionary(json: record.userInfo)
    fields.userInfo = ""
  }

  /// The first line.
  open var title: String { fields.title }
  /// A line between the title and the body.
  open var subtitle: String { fields.subtitle }
  /// The message. It is literal text, never markup.
  open var body: String { fields.body }
  /// Chooses the buttons.
  open var categoryIdentifier: String { fields.category.text }
  /// Live notifications of one thread share a popup.
  open var threadIdentifier: String { fields.thread.text }
  /// Kept, but without effect on Linux.
  open var launchImageName: String { fields.launchImage }
  /// Who or what it is from, for its thread's summary line.
  open var summaryArgument: String { fields.summaryArgument }
  /// How many items it stands for in its thread's summary line.
  open var summaryArgumentCount: Int { fields.summaryArgumentCount }
  /// Kept, but without effect on Linux.
  open var targetContentIdentifier: String? { fields.targetContent }
  /// Kept, but without effect on Linux.
  open var filterCriteria: String? { fields.filterCriteria }
  /// Kept, but without effect on Linux.
  open var relevanceScore: Double { fields.relevance }
  /// The count for the launcher icon. `nil` leaves it alone, and 0 hides it.
  open var badge: NSNumber? { fields.badge.map(NSNumber.init(value:)) }
  /// What to play. `nil` is silence.
  open var sound: UNNotificationSound? { fields.sound.map { UNNotificationSound($0) } }
  /// The first image is drawn in the popup, and the other files can be opened.
  open var attachments: [UNNotificationAttachment] { fields.attachments.map { UNNotificationAttachment($0) } }
  /// Strings, numbers, `Data`, `Date`, arrays and dictionaries, under string keys.
  open var userInfo: [AnyHashable: Any] { info }
  /// How much it may interrupt.
  open var interruptionLevel: UNNotificationInterruptionLevel { .init(fields.level) }
  /// The label of the default action, where it is drawn as a button. Linux only.
  open var defaultActionTitle: String { fields.defaultActionTitle }
  /// From 0 to 1. A request that has it updates the popup of its identifier in place. Linux only.
  open var progress: Double? { fields.progress.map { Double($0) / 100 } }

  /// Always throws: the providers that Apple allows need Intents.
  open func updating(from provider: any UNNotificationContentProviding) throws -> UNNotificationContent {
    throw UNError(.contentProvidingObjectNotAllowed, tr("content providers need Intents, which Linux does not have"))
  }

  func record() throws -> Content {
    var record = fields
    record.userInfo = try UserInfo.json(info)
    return record
  }

  /// As the service takes it, with its sound's file found.
  package func locatedRecord() throws -> Content {
    var record = try record()
    record.sound = record.sound?.located
    return record
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? UNNotificationContent, fields == other.fields else { return false }
    return (try? UserInfo.json(info) == UserInfo.json(other.info))
      ?? NSDictionary(dictionary: info).isEqual(to: other.info)
  }

  open override var hash: Int { fields.title.hashValue ^ fields.body.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { filled(UNNotificationContent()) }
  open func mutableCopy(with zone: NSZone? = nil) -> Any { filled(UNMutableNotificationContent()) }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: (try? record()) ?? fields) }

  public required convenience init?(coder: NSCoder) {
    guard let record: Content = coder.decodeValue() else { return nil }
    self.init()
    _ = UNNotificationContent(record).filled(self)
  }

  func filled<Copy: UNNotificationContent>(_ copy: Copy) -> Copy {
    copy.fields = fields
    copy.info = info
    return copy
  }
}

extension UNNotificationInterruptionLevel {
  fileprivate init(_ level: InterruptionLevel) {
    self = Self(rawValue: UInt(InterruptionLevel.allCases.firstIndex(of: level) ?? 1)) ?? .active
  }

  var record: InterruptionLevel { InterruptionLevel.allCases[Int(rawValue)] }
}
