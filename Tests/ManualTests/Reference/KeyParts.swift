import PopcueBasics
import PopcueModel
import PopcueWire

/// The keys of each dictionary on the bus, as its record declares them.
enum KeyParts {
  /// The records that the reference describes, by their headings.
  private static let records: KeyValuePairs<String, any Record.Type> = [
    "Request": Request.self, "Action": Action.self, "Web request": WebRequest.self, "Attachment": Attachment.self,
    "Sound": Sound.self, "Hint": Hint.self, "Verbatim content": Verbatim.self, "Calendar rule": CalendarRule.self,
    "Cycle": Cycle.self, "Cycle step": Cycle.Step.self, "Holiday": Holiday.self, "List": ReminderList.self,
    "Region": Region.self, "Category": Category.self, "Receipt": Receipt.self, "Selection": Selection.self,
    "Tally": Tally.self, "Given answer": RemoteAnswer.self, "Edit": RequestEdit.self, "Rescheduling": Rescheduling.self,
    "Sync order": SyncOrder.self, "Sync report": SyncReport.self, "Quiet change": QuietChange.self,
    "Daily hours": QuietHours.Daily.self, "Quiet status": QuietStatus.self, "Schedule changes": ScheduleChanges.self,
    "Schedule change": ScheduleChanges.Change.self, "Changed app": Key.self, "Query": Query.self,
    "Page": Page<Nothing>.self, "Pending request": Pending.self, "Delivered notification": Showing.self,
    "History entry": HistoryEntry.self, "Answer": Answer.self, "Cause": Cause.self,
    "Attaching": ClientRegistration.self, "Response": Response.self, "Reply": ClientReply.self,
    "Permission request": AuthorizationRequest.self, "Category change": CategoryChange.self,
    "App change": AppChange.self, "App": App.self, "App status": AppStatus.self, "Quick action": QuickActionChoice.self,
    "Subscription order": SubscriptionOrder.self, "Subscription": ChannelStatus.self, "Registration": Registration.self,
    "Unsubscription": Unsubscription.self, "Extension": ExtensionStatus.self, "Extension change": ExtensionChange.self,
    "Widget arrangement": WidgetArrangement.self, "Extension report": ExtensionReport.self,
    "Calendar order": CalendarOrder.self, "Calendar change": CalendarChange.self,
    "Calendar choice": CalendarChoice.self,
    "Calendar settings": CalendarSettings.self, "Source": SourceStatus.self, "Calendar": SourceCalendar.self,
    "Event": CalendarEvent.self, "Phone change": PhoneChange.self, "Phone status": PhoneStatus.self,
    "Phone message": PhoneStatus.Item.self, "Phone code order": PhoneCodeOrder.self, "Phone code": PhoneCode.self,
    "Status": ServiceStatus.self, "Bus address": BusAddress.self,
  ]

  private typealias Inclusion = (record: any Record.Type, link: String)

  private static let calendarSettings: Inclusion = (
    CalendarSettings.self, "[a calendar's settings](#calendar-settings)"
  )
  /// The records that have all the keys of another, which their tables therefore leave out.
  private static let inclusions: [String: Inclusion] = [
    "Pending request": (Request.self, "[a request](#request)"),
    "Delivered notification": (Request.self, "[a request](#request)"),
    "Response": (Answer.self, "[an answer](#answer)"),
    "App": (Settings.self, "[the settings](settings.md) that the user has chosen"),
    "App status": (App.self, "[an app](#app)"),
    "Calendar order": calendarSettings, "Calendar change": calendarSettings, "Source": calendarSettings,
    "Calendar": calendarSettings,
  ]

  static var all: [String: Generator.Part] {
    Dictionary(
      uniqueKeysWithValues: records.map { title, record in ("keys of \(title)", { try text(title, record, $0) }) })
  }

  static func title(ofTypeNamed name: String) -> String? {
    records.first { "\($0.value)".pieces(separatedBy: "<")[0] == name }?.key
  }

  private static func text(_ title: String, _ record: any Record.Type, _ meanings: Meanings) throws -> String {
    let included = Set(inclusions[title]?.record.keys ?? [])
    let fields = record.declaredFields.filter { !included.contains($0.key) }
    let described = fields.filter { meanings.describes($0.key) }
    // A key that is written even in a blank record is never missing, and so has no default.
    let blank = record.init().value
    let rows = described.map { [$0.key, words(for: $0.type) + (blank[$0.key] == nil ? defaultNote(of: $0) : "")] }
    let closed = fields.contains(where: \.isOpenToSandboxes) ? described.filter { !$0.isOpenToSandboxes } : []
    let own = Set(fields.map(\.key)).filter { !meanings.describes($0) }.sorted()
    let notes = [
      inclusions[title].map { "This dictionary also has the keys of \($0.link)." },
      closed.isEmpty ? nil : "A [sandbox](dbus.md#sandboxes) may not set \(closed.map(\.key.code).asAlternatives).",
      own.isEmpty ? nil : "Popcue's own programs also use \(own.map(\.code).inWords).",
    ].compactMap { $0?.paragraph }
    return try ([meanings.table(["Key", "Type"], rows)] + notes).joined(separator: "\n\n")
  }

  private static func defaultNote(of field: DeclaredField) -> String {
    let value = field.blankValue
    let isObvious = [.null, .bool(false), .text(""), .list([]), .fields([:])].contains(value) || value.number == 0
    return isObvious ? "" : ", by default \((value.text ?? value.json).code)"
  }

  private static func words(for type: any ValueConvertible.Type) -> String {
    if let title = records.first(where: { $0.value == type })?.key { return "[\(title)](#\(title.anchor))" }
    if let container = type as? any Container.Type { return container.prefix + words(for: container.item) }
    // The codes of causes are many, and have a page of their own.
    if type == Cause.Code.self { return "string" }
    if let names = (type as? any NamedCase.Type)?.names { return names.map(\.code).asAlternatives }
    return switch type {
    case is Bool.Type: "boolean"
    case is Int.Type, is Int64.Type, is HistoryMark.Type: "integer"
    case is Double.Type: "number"
    case is Span.Type: "seconds"
    case is Instant.Type: "date"
    case is CalendarSpan.Type: "seconds or dictionary"
    case is Value.Type: "any value"
    case is any Record.Type: "dictionary"
    case is any ExpressibleByStringLiteral.Type: "string"
    default: "\(type)"
    }
  }
}

extension NamedCase {
  static var names: [String] { allCases.map(\.rawValue) }
}

/// A type that holds values of another.
private protocol Container {
  static var prefix: String { get }
  static var item: any ValueConvertible.Type { get }
}

extension Optional: Container where Wrapped: ValueConvertible {
  fileprivate static var prefix: String { "" }
  fileprivate static var item: any ValueConvertible.Type { Wrapped.self }
}

extension Array: Container where Element: ValueConvertible {
  fileprivate static var prefix: String { "list of " }
  fileprivate static var item: any ValueConvertible.Type { Element.self }
}

extension Dictionary: Container where Value: ValueConvertible {
  fileprivate static var prefix: String { "dictionary of " }
  fileprivate static var item: any ValueConvertible.Type { Value.self }
}
