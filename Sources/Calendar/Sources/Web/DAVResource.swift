internal import PopcueBasics
internal import PopcueModel

/// What a WebDAV server says of one resource (RFC 4918 and RFC 4791).
struct DAVResource {
  /// The raw value is the name as ``XMLElement`` has it.
  enum Property: String {
    case type = "DAV: resourcetype"
    case title = "DAV: displayname"
    case tag = "DAV: getetag"
    case syncToken = "DAV: sync-token"
    case principal = "DAV: current-user-principal"
    case privileges = "DAV: current-user-privilege-set"
    case collectionTag = "http://calendarserver.org/ns/ getctag"
    case homes = "urn:ietf:params:xml:ns:caldav calendar-home-set"
    case ownAddresses = "urn:ietf:params:xml:ns:caldav calendar-user-address-set"
    case data = "urn:ietf:params:xml:ns:caldav calendar-data"
  }

  let address: WebAddress
  /// The server has had an error of its own in describing the resource.
  let hasFailed: Bool
  private let properties: [XMLElement]

  /// Returns `nil` for a resource that the server says it lacks.
  fileprivate init?(_ response: XMLElement, at base: WebAddress) {
    guard let address = try? base.resolving(response["DAV: href"]?.text.trimmed ?? ""),
      response["DAV: status"]?.text.contains(" 404") != true
    else { return nil }
    self.address = address
    hasFailed = ([response] + response.all("DAV: propstat")).contains {
      $0["DAV: status"]?.text.contains(" 50") == true
    }
    let found = response.all("DAV: propstat").filter { $0["DAV: status"]?.text.contains(" 200") == true }
    properties = found.flatMap { $0["DAV: prop"]?.children ?? [] }
  }

  /// The path with its escapes undone, since servers spell one path in several ways.
  var key: String { address.path.percentDecoded }
  var isCalendar: Bool { self[.type]?["urn:ietf:params:xml:ns:caldav calendar"] != nil }
  var isCollection: Bool { self[.type]?["DAV: collection"] != nil }

  /// A server that does not say is given the benefit of the doubt.
  var isWritable: Bool {
    guard let privileges = self[.privileges]?.children.flatMap(\.children) else { return true }
    return privileges.contains { ["DAV: all", "DAV: write", "DAV: write-content"].contains($0.name) }
  }

  func text(_ property: Property) -> String { self[property]?.text.trimmed ?? "" }
  func references(_ property: Property) -> [String] { self[property]?.all("DAV: href").map(\.text.trimmed) ?? [] }

  private subscript(property: Property) -> XMLElement? { properties.first { $0.name == property.rawValue } }
}

extension Browser {
  /// Asks for properties of a resource and, `withMembers`, of those in it.
  func find(_ properties: [DAVResource.Property], at address: WebAddress, withMembers: Bool = false) throws
    -> [DAVResource]
  {
    let body = #"<propfind xmlns="DAV:">\#(Self.list(properties))</propfind>"#
    return try resources("PROPFIND", at: address, depth: withMembers ? 1 : 0, body: body)
  }

  /// Asks for the text and the tag of some items of a calendar.
  func items(at addresses: some Sequence<WebAddress>, in calendar: WebAddress) throws -> [DAVResource] {
    let references = addresses.map { "<href>\($0.path.escapedAsMarkup)</href>" }.joined()
    let body = """
      <c:calendar-multiget xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav">\
      \(Self.list([.tag, .data]))\(references)</c:calendar-multiget>
      """
    return try resources("REPORT", at: calendar, depth: 1, body: body)
  }

  private func resources(_ method: String, at address: WebAddress, depth: Int, body: String) throws -> [DAVResource] {
    let headers = ["Depth": "\(depth)", "Content-Type": "application/xml; charset=utf-8"]
    let response = try send(method, to: address, headers: headers, body: #"<?xml version="1.0"?>"# + body)
    guard let root = XMLElement.root(of: response.body), root.name == "DAV: multistatus" else {
      throw Failure(.badFile, tr("what answered is not a CalDAV server, and may be a login page"))
    }
    return root.all("DAV: response").compactMap { DAVResource($0, at: response.address) }
  }

  private static func list(_ properties: [DAVResource.Property]) -> String {
    let elements = properties.compactMap { $0.rawValue.splitOnce(at: " ") }.map { #"<\#($1) xmlns="\#($0)"/>"# }
    return "<prop>\(elements.joined())</prop>"
  }
}
