import Foundation
internal import PopcueBasics
package import PopcueModel

/// Content, and when to show it.
open class UNNotificationRequest: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  /// Adding another request of this identifier replaces this one.
  open private(set) var identifier: String
  private var id: RequestID { RequestID(identifier) }
  /// A copy of the content that the request was made with.
  open private(set) var content: UNNotificationContent
  /// When it fires. With none, it is shown at once.
  open private(set) var trigger: UNNotificationTrigger?

  /// Makes a request. Nothing is checked until it is added.
  public init(identifier: String, content: UNNotificationContent, trigger: UNNotificationTrigger?) {
    self.identifier = identifier
    self.content = content.filled(UNNotificationContent())
    self.trigger = trigger
  }

  package convenience init(_ record: Request) {
    self.init(record, plan: nil)
  }

  convenience init(_ record: Request, plan: UNNotificationTrigger.Plan?) {
    var content = record.content
    content.sound = content.sound?.unlocated
    self.init(
      identifier: record.key.id.text, content: UNNotificationContent(content),
      trigger: .make(from: record.schedule, plan: plan))
  }

  func record(app: AppID) throws -> Request {
    try Limits.check(identifier: identifier, tr("the request's identifier"))
    var record = Request()
    record.key = Key(app: app, id: id)
    record.needsAuthorization = true
    record.created = AppClock.now
    record.content = try content.locatedRecord()
    record.schedule = try trigger?.schedule() ?? Schedule()
    return record
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? UNNotificationRequest else { return false }
    return id == other.id && content == other.content && trigger == other.trigger
  }

  open override var hash: Int { identifier.hashValue }
  open override var description: String { "<UNNotificationRequest \(identifier.quoted): \(content.title.quoted)>" }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }

  open func encode(with coder: NSCoder) {
    coder.encode(value: identifier)
    coder.encode(content, forKey: "content")
    coder.encode(trigger, forKey: "trigger")
  }

  public required init?(coder: NSCoder) {
    guard let identifier: String = coder.decodeValue(),
      let content = coder.decodeObject(of: UNNotificationContent.self, forKey: "content")
    else { return nil }
    let triggers: [AnyClass] = [
      UNTimeIntervalNotificationTrigger.self, UNCalendarNotificationTrigger.self, UNLocationNotificationTrigger.self,
      UNPushNotificationTrigger.self,
    ]
    self.identifier = identifier
    self.content = content
    trigger = coder.decodeObject(of: triggers, forKey: "trigger") as? UNNotificationTrigger
  }
}
