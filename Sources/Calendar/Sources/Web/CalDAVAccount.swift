internal import PopcueBasics
internal import PopcueICalendar
internal import PopcueModel

/// The calendars and task lists of an account on a CalDAV server, or one calendar if the address is that calendar's.
struct CalDAVAccount: Source {
  private struct Account {
    let members: [DAVResource]
    let isOneCalendar: Bool
    /// `nil` if the principal could not be asked.
    let ownAddresses: [String]?
  }

  private static let itemsPerRequest = 100
  private static let calendarProperties: [DAVResource.Property] = [
    .type, .title, .syncToken, .collectionTag, .privileges,
  ]

  private let browser: Browser

  init(_ source: CalendarSource) throws {
    browser = try Browser(source)
  }

  func fetch(after old: SourceCopy?) throws -> SourceCopy {
    var copy = SourceCopy(kind: .caldav)
    let account = try browser.explaining(discover)
    // The server's front door answers even when the one calendar that the person asked for does not.
    guard account.isOneCalendar || old?.isOneCalendar != true else {
      throw Failure(.unavailable, tr("the calendar is no longer at its address"))
    }
    copy.isOneCalendar = account.isOneCalendar
    copy.ownAddresses = account.ownAddresses ?? old?.ownAddresses ?? []
    let calendars = account.members.filter { $0.isCalendar || ($0.hasFailed && old?[$0.key] != nil) }
    guard !calendars.isEmpty else { throw Failure(.badFile, tr("the server lists no calendars for this account")) }
    try Limits.check(count: calendars.count, tr("too many calendars"), atMost: Limits.calendarsPerSource)
    var budget = ByteBudget()
    for calendar in calendars.sorted(by: { $0.key < $1.key }) where copy[calendar.key] == nil {
      var collection = old?[calendar.key] ?? SourceCopy.Collection(key: calendar.key)
      collection.title =
        calendar.text(.title).nonEmpty ?? collection.title.nonEmpty ?? calendar.key.split(separator: "/").last.map(
          String.init) ?? ""
      collection.fault = Failure.catching {
        collection = try browser.explaining { try updating(collection, from: calendar, &budget, &copy.problems) }
      }
      guard budget.left >= 0 else { throw ByteBudget.exhausted }
      copy.collections.append(collection)
    }
    return copy
  }

  /// Writes only over the version that was read, and starts again if another program has been quicker.
  func rewrite(_ item: String, of collection: SourceCopy.Collection, _ change: ([UInt8]) throws -> [UInt8]?) throws {
    try browser.explaining {
      let calendar = try discover().members.first { $0.key == collection.key }
        .required(tr("the task's calendar is gone"))
      let address = try calendar.address.resolving(item)
      for triesLeft in (0..<3).reversed() {
        let current = try browser.items(at: [address], in: calendar.address).first
        let text = try (current?.text(.data).nonEmpty).required(tr("the task has been removed from its calendar"))
        // XML has turned the line endings into LF.
        let lines = text.split(whereSeparator: { $0 == "\n" || $0 == "\r\n" }).map { $0 + "\r\n" }
        guard let changed = try change(Array(lines.joined().utf8)) else { return }
        var headers = ["Content-Type": "text/calendar; charset=utf-8"]
        headers["If-Match"] = current?.text(.tag).nonEmpty
        do {
          _ = try browser.send("PUT", to: address, headers: headers, body: String(decoding: changed, as: UTF8.self))
          return
        } catch let cause as Cause where cause.status == 412 && triesLeft > 0 {}
      }
    }
  }

  // MARK: Finding the calendars

  /// Goes from the given address to the account's principal, from there to its homes, and lists what is in those.
  private func discover() throws -> Account {
    let entrance = try entrance()
    let principalAddress = try entrance.references(.principal).first.map(entrance.address.resolving)
    let ask = { (address: WebAddress) in try browser.find([.homes, .ownAddresses], at: address).first }
    // A single calendar can do without its principal, which a person that it is shared with may not see.
    let principal = try entrance.isCalendar ? try? principalAddress.flatMap(ask) : principalAddress.flatMap(ask)
    let addresses = principal?.references(.ownAddresses).compactMap { $0.lowercased().removingPrefix("mailto:") }
    guard !entrance.isCalendar else {
      return Account(members: [entrance], isOneCalendar: true, ownAddresses: addresses)
    }
    let homes = try principal.map { try $0.references(.homes).prefix(10).map($0.address.resolving) } ?? []
    let members = try (homes.isEmpty ? [entrance.address] : homes).flatMap { home in
      try browser.find(Self.calendarProperties, at: home, withMembers: true)
    }
    return Account(members: members, isOneCalendar: false, ownAddresses: addresses)
  }

  /// The resource at the given address or, if that is only the server's front page, at the address of RFC 6764.
  private func entrance() throws -> DAVResource {
    let ask = { (address: WebAddress) in
      try browser.find(Self.calendarProperties + [.principal], at: address).first
        .required(tr("what answered is not a CalDAV server, and may be a login page"))
    }
    do { return try ask(browser.home) } catch {
      let cause = error as? Cause
      let isWrongDoor = cause == nil || cause?.code == .redirected || [400, 403, 404, 405, 501].contains(cause?.status)
      guard isWrongDoor else { throw error }
      do { return try ask(browser.home.resolving("/.well-known/caldav")) } catch let second as Cause
        where second.status == 401 || second.code == .redirected
      {
        throw second
      } catch _ {
        throw error
      }
    }
  }

  // MARK: Reading a calendar

  /// Asks for nothing if the calendar's token is as it was, and otherwise only for the items whose tags have changed.
  private func updating(
    _ old: SourceCopy.Collection, from calendar: DAVResource, _ budget: inout ByteBudget, _ problems: inout [String]
  ) throws -> SourceCopy.Collection {
    var new = old
    new.token = calendar.text(.syncToken).nonEmpty ?? calendar.text(.collectionTag)
    var stale: [DAVResource] = []
    if new.token.isEmpty || new.token != old.token {
      let listing = try browser.find([.type, .tag], at: calendar.address, withMembers: true)
      try require(!listing.isEmpty, tr("the server did not list the calendar"))
      let members = listing.filter { !$0.isCollection && $0.key != calendar.key }
      let paths = Set(members.map(\.address.path))
      new.items = old.items.filter { paths.contains($0.key) }
      stale = members.filter { $0.text(.tag).isEmpty || old.items[$0.address.path]?.tag != $0.text(.tag) }
    }
    try budget.spend(new.items.values.reduce(0) { $0 + $1.text.utf8.count })
    for start in stride(from: 0, to: stale.count, by: Self.itemsPerRequest) {
      let wanted = Array(stale.dropFirst(start).prefix(Self.itemsPerRequest))
      for (member, bytes) in zip(wanted, try texts(of: wanted, in: calendar)) {
        try budget.spend(bytes.count - (new.items[member.address.path]?.text.utf8.count ?? 0))
        do {
          new.items[member.address.path] = SourceCopy.Item(text: try CalendarText(bytes).text, tag: member.text(.tag))
        } catch {
          // The item stays as it was, and the missing token has it asked for again.
          new.token = ""
          problems.append(Failure(error).at(member.key.lastPathPiece.quoted).description)
        }
      }
    }
    for path in new.items.keys { new.items[path]?.isWritable = calendar.isWritable }
    return new
  }

  /// The text of each item, which is empty if the server gave none. One control character makes a whole answer
  /// unreadable as XML, and the items are then fetched one by one.
  private func texts(of members: [DAVResource], in calendar: DAVResource) throws -> [[UInt8]] {
    do {
      let found = try browser.items(at: members.map(\.address), in: calendar.address)
      let texts = Dictionary(found.map { ($0.key, $0.text(.data)) }) { first, _ in first }
      return members.map { Array(texts[$0.key, default: ""].utf8) }
    } catch is Failure {
      return try members.map { try browser.send("GET", to: $0.address).body }
    }
  }
}
