import Foundation
package import PopcueBasics
package import PopcueModel

/// A request that has fired.
open class UNNotification: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  /// When it was delivered.
  open private(set) var date: Date
  /// What was asked for.
  open private(set) var request: UNNotificationRequest

  init(of request: UNNotificationRequest, delivered date: Date) {
    self.request = request
    self.date = date
  }

  package static func make(of request: UNNotificationRequest, delivered date: Date) -> UNNotification {
    UNNotification(of: request, delivered: date)
  }

  package convenience init(_ record: Request, date: Instant) {
    self.init(of: UNNotificationRequest(record), delivered: Date(date))
  }

  open override func isEqual(_ object: Any?) -> Bool {
    (object as? UNNotification).map { date == $0.date && request == $0.request } ?? false
  }

  open override var hash: Int { request.hash }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }

  open func encode(with coder: NSCoder) {
    coder.encode(NSDate(timeIntervalSinceReferenceDate: date.timeIntervalSinceReferenceDate), forKey: "date")
    coder.encode(request, forKey: "request")
  }

  public required init?(coder: NSCoder) {
    guard let date = coder.decodeObject(of: NSDate.self, forKey: "date"),
      let request = coder.decodeObject(of: UNNotificationRequest.self, forKey: "request")
    else { return nil }
    self.date = Date(timeIntervalSinceReferenceDate: date.timeIntervalSinceReferenceDate)
    self.request = request
  }
}
