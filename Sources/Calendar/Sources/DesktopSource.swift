internal import PopcueApps
internal import PopcueBasics
internal import PopcueBus
internal import PopcueCalendars
internal import PopcueICalendar
internal import PopcueModel
internal import PopcueSystem

/// The calendars and task lists of evolution-data-server, which GNOME Calendar, Evolution and online accounts share.
struct DesktopSource: Source {
  private static let mainGroup = "Data Source"

  private let bus: Connection

  init(busAddress: String?) throws {
    let address = try (busAddress ?? Environment.ownBusAddress).required(tr("no session bus was found"))
    do { bus = try Connection(address: address) } catch { throw Failure(.unavailable, error.description) }
  }

  func fetch(after old: SourceCopy?) throws -> SourceCopy {
    var copy = SourceCopy(kind: .desktop)
    var budget = ByteBudget()
    for (key, title) in try calendars() {
      var collection = old?[key] ?? SourceCopy.Collection(key: key)
      collection.title = title
      collection.fault = Failure.catching {
        let calendar = try open(key)
        let item = try item(of: calendar)
        try budget.spend(item.text.utf8.count)
        collection.items = ["": item]
        let address = try call(calendar.get("CalEmailAddress")).first?.string?.nonEmpty
        if let address, !copy.ownAddresses.contains(address) { copy.ownAddresses.append(address) }
      }
      guard budget.left >= 0 else { throw ByteBudget.exhausted }
      copy.collections.append(collection)
    }
    guard !copy.collections.isEmpty else { throw Failure(.unavailable, tr("the desktop lists no calendars")) }
    if copy.collections.contains(where: { $0.fault != nil }) {
      copy.ownAddresses = Set(copy.ownAddresses + (old?.ownAddresses ?? [])).sorted()
    }
    return copy
  }

  /// The whole list is one text here, but evolution-data-server takes back only the bare `VTODO` that has changed.
  func rewrite(_ item: String, of collection: SourceCopy.Collection, _ change: ([UInt8]) throws -> [UInt8]?) throws {
    let calendar = try open(collection.key)
    let before = try self.item(of: calendar).text
    guard let changed = try change(Array(before.utf8)) else { return }
    let tasks = { (text: String) in text.split(separator: "BEGIN:VTODO\r\n").dropFirst().map { "BEGIN:VTODO\r\n" + $0 }
    }
    let edited = zip(tasks(before), tasks(String(decoding: changed, as: UTF8.self))).filter { $0 != $1 }.map(\.1)
    let bare = edited.map { $0.removingSuffix("END:VCALENDAR\r\n") ?? $0 }
    try call(calendar.call("ModifyObjects", .strings(bare), .string("all"), .uint32(0)))
  }

  /// The calendars that are switched on, as their accounts must be too.
  private func calendars() throws -> [(key: String, title: String)] {
    var listing = Evolution.sources.call("GetManagedObjects")
    listing.startsService = true
    let interfaces = (try call(listing).first?.elements ?? []).flatMap { $0.elements?.last?.elements ?? [] }
    var files: [String: KeyFile] = [:]
    for properties in interfaces.compactMap({ $0.elements?.last?.dictionary }) {
      guard let uid = properties["UID"]?.string, let data = properties["Data"]?.string else { continue }
      files[uid] = try? KeyFile(data)
    }
    let parent = { (file: KeyFile) in (try? file.text("Parent", in: Self.mainGroup)).flatMap { files[$0] } }
    return Evolution.Kind.allCases.flatMap { kind in
      files.sorted { $0.key < $1.key }.compactMap { uid, file in
        let isOn = sequence(first: file, next: parent).prefix(10).allSatisfy {
          $0.isTrue("Enabled", in: Self.mainGroup)
        }
        guard isOn, file.has(group: kind.rawValue) else { return nil }
        let name = file.localizedText("DisplayName", in: Self.mainGroup) ?? uid
        return (Evolution.key(of: kind, uid: uid), kind == .tasks ? tr("\(name) (tasks)") : name)
      }
    }
  }

  private func open(_ key: String) throws -> Endpoint {
    let calendar = Evolution.calendar(in: try call(Evolution.opening(key)))
    try call(calendar.call("Open"))
    return calendar
  }

  /// All of a calendar as one text, with the zones that it names.
  private func item(of calendar: Endpoint) throws -> SourceCopy.Item {
    let objects = try call(calendar.call("GetObjectList", Evolution.everything)).first?.elements ?? []
    let entries = objects.compactMap(\.string).sorted()
    let text = { (parts: [String]) in
      try CalendarText(Array((["BEGIN:VCALENDAR"] + parts + ["END:VCALENDAR"]).joined(separator: "\r\n").utf8))
    }
    let zones = try text(entries).zoneNames.sorted().compactMap { name in
      try? call(calendar.call("GetTimezone", .string(name))).first?.string
    }
    let isWritable = try call(calendar.get("Writable")).first?.bool == true
    return SourceCopy.Item(text: try text(zones + entries).text, isWritable: isWritable)
  }

  @discardableResult
  private func call(_ message: Message) throws -> [BusValue] {
    do { return try bus.call(message, timeout: .seconds(60)) } catch {
      guard error.meansAbsent else {
        throw Failure(.unavailable, tr("evolution-data-server says: \(error.description)"))
      }
      throw Failure(.unavailable, tr("evolution-data-server, which keeps the desktop's calendars, is not installed"))
    }
  }
}
