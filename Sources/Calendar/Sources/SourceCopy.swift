internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// The text of a source's calendars, as it was last read without a fault. Reminders are laid out from this copy, so they
/// go on while the source cannot be read.
struct SourceCopy: Record {
  /// One calendar.
  struct Collection: Record {
    /// What the source knows the calendar by: a folder, a path on a server or a name on the bus.
    var key: String = ""
    var title: String = ""
    /// Changes when the server's calendar does.
    var token: String = ""
    var items: [String: Item] = [:]
    /// Why the latest reading of this calendar failed, so that it stands as it was. This is not stored.
    var fault: Failure?

    mutating func map(_ field: inout FieldMap) {
      field("key", &key)
      field("title", &title)
      field("token", &token)
      field("items", &items)
    }
  }

  /// A file, a feed, or one resource of a CalDAV calendar.
  struct Item: Record {
    var text: String = ""
    var isWritable: Bool = false
    /// The server's `ETag` and `Last-Modified`.
    var tag: String = ""
    var modified: String = ""
    /// The text is a calendar with no event or task in it.
    var isBlank: Bool = false

    mutating func map(_ field: inout FieldMap) {
      field("text", &text)
      field("writable", &isWritable)
      field("etag", &tag)
      field("modified", &modified)
      field("blank", &isBlank)
    }
  }

  var kind: CalendarSource.Kind = .file
  var collections: [Collection] = []
  /// The address is that of one calendar on a CalDAV server, and not of an account.
  var isOneCalendar: Bool = false
  /// The person's mail addresses, as the account knows them.
  var ownAddresses: [String] = []
  /// The items that could not be read this time, each with the reason. This is not stored.
  var problems: [String] = []

  var itemCount: Int { collections.reduce(0) { $0 + $1.items.count } }
  subscript(key: String) -> Collection? { collections.first { $0.key == key } }

  mutating func map(_ field: inout FieldMap) {
    field.always("kind", &kind)
    field("collections", &collections)
    field("one-calendar", &isOneCalendar)
    field("me", &ownAddresses)
  }
}

extension SourceCopy {
  /// A source that is one text.
  init(_ kind: CalendarSource.Kind, title: String, item: Item) {
    self.init(kind: kind, collections: [Collection(title: title, items: ["": item])])
  }

  /// Returns `nil` if there is no copy, or none that can be read.
  init?(at path: String?) {
    guard let path, let copy = try? SourceCopy(cbor: Files.bytes(of: path, limit: .max)) else { return nil }
    self = copy
  }

  func save(at path: String) throws {
    try Files.makeFolder(path.parentPath)
    try Files.replace(path, with: cbor, durably: true)
  }
}

/// Counts the bytes of a source as they are read, and refuses a source that has too many.
struct ByteBudget {
  static let exhausted: Failure = Failure(
    .overLimit, tr("it is larger than the limit of \(Limits.sourceBytes >> 20) MiB for one source"))

  private(set) var left: Int = Limits.sourceBytes

  mutating func spend(_ count: Int) throws {
    left -= count
    if left < 0 { throw Self.exhausted }
  }
}
