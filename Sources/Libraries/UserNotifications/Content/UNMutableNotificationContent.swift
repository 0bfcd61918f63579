import Foundation
internal import PopcueBasics
internal import PopcueModel

/// Content that can be edited. A request keeps a copy, so later edits do not reach it.
open class UNMutableNotificationContent: UNNotificationContent, @unchecked Sendable {
  open override var title: String {
    get { super.title }
    set { fields.title = newValue }
  }

  open override var subtitle: String {
    get { super.subtitle }
    set { fields.subtitle = newValue }
  }

  open override var body: String {
    get { super.body }
    set { fields.body = newValue }
  }

  open override var categoryIdentifier: String {
    get { super.categoryIdentifier }
    set { fields.category = CategoryID(newValue) }
  }

  open override var threadIdentifier: String {
    get { super.threadIdentifier }
    set { fields.thread = ThreadID(newValue) }
  }

  open override var launchImageName: String {
    get { super.launchImageName }
    set { fields.launchImage = newValue }
  }

  open override var summaryArgument: String {
    get { super.summaryArgument }
    set { fields.summaryArgument = newValue }
  }

  open override var summaryArgumentCount: Int {
    get { super.summaryArgumentCount }
    set { fields.summaryArgumentCount = newValue }
  }

  open override var targetContentIdentifier: String? {
    get { super.targetContentIdentifier }
    set { fields.targetContent = newValue }
  }

  open override var filterCriteria: String? {
    get { super.filterCriteria }
    set { fields.filterCriteria = newValue }
  }

  open override var relevanceScore: Double {
    get { super.relevanceScore }
    set { fields.relevance = newValue }
  }

  open override var badge: NSNumber? {
    get { super.badge }
    set { fields.badge = newValue?.intValue }
  }

  open override var sound: UNNotificationSound? {
    get { super.sound }
    set { fields.sound = newValue?.record }
  }

  open override var attachments: [UNNotificationAttachment] {
    get { super.attachments }
    set { fields.attachments = newValue.map(\.record) }
  }

  open override var userInfo: [AnyHashable: Any] {
    get { super.userInfo }
    set { info = UserInfo.normalized(newValue) }
  }

  open override var interruptionLevel: UNNotificationInterruptionLevel {
    get { super.interruptionLevel }
    set { fields.level = newValue.record }
  }

  open override var defaultActionTitle: String {
    get { super.defaultActionTitle }
    set { fields.defaultActionTitle = newValue }
  }

  open override var progress: Double? {
    get { super.progress }
    set { fields.progress = newValue.map { Int((min(1, max(0, $0)) * 100).rounded()) } }
  }
}
