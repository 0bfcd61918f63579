import Foundation
internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// The base class of the conditions on which a request fires.
open class UNNotificationTrigger: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  /// What the service had planned when a pending request was read back.
  struct Plan {
    let next: Instant?
  }

  /// Whether the request stays pending after it has fired.
  open private(set) var repeats: Bool
  /// What a subclass was made from, valid or not.
  let details: Value
  /// Set on a trigger that was read back, which may say more than Apple's API can.
  private var stored: (schedule: Schedule, plan: Plan?)?

  init(details: Value, repeats: Bool) {
    self.details = details
    self.repeats = repeats
  }

  static func make(from schedule: Schedule, plan: Plan?) -> UNNotificationTrigger? {
    let repeats = schedule.repeats
    let trigger: UNNotificationTrigger? =
      switch schedule.trigger {
      case .now: nil
      case .push: UNPushNotificationTrigger.plain
      case .interval(let span): UNTimeIntervalNotificationTrigger(timeInterval: span.seconds, repeats: repeats)
      case .cycle(let cycle):
        cycle.steps.first.map { UNTimeIntervalNotificationTrigger(timeInterval: $0.length.seconds, repeats: false) }
      case .region(let region): UNLocationNotificationTrigger(details: region.value, repeats: repeats)
      case .calendar(let rule): UNCalendarNotificationTrigger(details: rule.componentsSource.value, repeats: repeats)
      case .date(let date):
        UNCalendarNotificationTrigger(
          dateMatching: Calendar.current.dateComponents(
            [.year, .month, .day, .hour, .minute, .second], from: Date(date)),
          repeats: false)
      }
    trigger?.stored = (schedule, plan)
    return trigger
  }

  func schedule() throws -> Schedule {
    .with { $0.trigger = .push }
  }

  /// The planned date of a pending request, else the date that adding a request now would give.
  var nextDate: Date? {
    guard var schedule = stored?.schedule ?? (try? schedule()),
      let zone = try? schedule.zone.map(Zone.init(named:)) ?? .local
    else { return nil }
    let now = AppClock.now
    guard let plan = stored?.plan else { return schedule.firstDate(from: now, in: zone).map(Date.init) }
    guard let due = plan.next, due <= now else { return plan.next.map(Date.init) }
    schedule.times = nil
    return schedule.run(from: due, through: now, firedCount: 0, in: zone).next.map(Date.init)
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? UNNotificationTrigger else { return false }
    return type(of: self) == type(of: other) && repeats == other.repeats && details == other.details
  }

  open override var hash: Int { details.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: ["details": details, "repeats": .bool(repeats)]) }

  public required init?(coder: NSCoder) {
    guard let value: Value = coder.decodeValue(), let details = value["details"] else { return nil }
    self.details = details
    repeats = value["repeats"] == .bool(true)
  }
}

/// Fires after some time, which goes on while the machine sleeps.
open class UNTimeIntervalNotificationTrigger: UNNotificationTrigger, @unchecked Sendable {
  /// The interval must be greater than 0, and at least 60 seconds if it repeats. If not, `add` fails.
  public convenience init(timeInterval: TimeInterval, repeats: Bool) {
    self.init(details: .real(timeInterval), repeats: repeats)
  }

  /// In seconds.
  open var timeInterval: TimeInterval { details.number ?? 0 }

  /// For a pending request, when it really fires. Otherwise one interval from now.
  open func nextTriggerDate() -> Date? { nextDate }

  override func schedule() throws -> Schedule {
    if repeats, timeInterval < 60 { throw Failure(.neverFires, tr("time interval must be at least 60 if repeating")) }
    guard timeInterval > 0 else { throw Failure(.neverFires, tr("time interval must be greater than 0")) }
    guard let span = Span(seconds: timeInterval) else { throw Failure(.neverFires, tr("time interval is too long")) }
    return .with {
      $0.trigger = .interval(max(span, Span(microseconds: 1)))
      $0.repeats = repeats
    }
  }
}

/// Fires when the date and time match.
open class UNCalendarNotificationTrigger: UNNotificationTrigger, @unchecked Sendable {
  /// Units above the largest one given match anything, and smaller ones that are left out take their minimum.
  ///
  /// Without a zone in the components, the trigger follows the system's zone as it changes.
  public convenience init(dateMatching dateComponents: DateComponents, repeats: Bool) {
    self.init(details: dateComponents.source.value, repeats: repeats)
  }

  /// What the date has to match.
  open var dateComponents: DateComponents { DateComponents(source: details.fields ?? [:]) }

  /// When it next fires, or `nil` if it never does.
  open func nextTriggerDate() -> Date? { nextDate }

  override func schedule() throws -> Schedule {
    let components = dateComponents
    return try .with {
      $0.trigger = .calendar(try CalendarRule(components, repeats: repeats))
      $0.repeats = repeats
      $0.zone = components.pinnedZone
    }
  }
}

/// Fires on entering or leaving a region. It needs GeoClue.
open class UNLocationNotificationTrigger: UNNotificationTrigger, @unchecked Sendable {
  /// The region's `notifyOnEntry` and `notifyOnExit` say which crossings count.
  public convenience init(region: CLRegion, repeats: Bool) {
    self.init(details: region.record.value, repeats: repeats)
  }

  /// A copy of the region.
  open var region: CLRegion { CLCircularRegion((try? Region(details, strict: false)) ?? Region()) }

  override func schedule() throws -> Schedule {
    try .with {
      $0.trigger = .region(try Region(details, strict: false))
      $0.repeats = repeats
    }
  }
}

/// Marks a notification that came from a server, or from `popcue push`.
open class UNPushNotificationTrigger: UNNotificationTrigger, @unchecked Sendable {
  package static var plain: UNPushNotificationTrigger { UNPushNotificationTrigger(details: .null, repeats: false) }
}
