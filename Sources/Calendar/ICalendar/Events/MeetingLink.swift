internal import PopcueBasics
internal import PopcueModel

/// An `https` link in an event, which may lead to its meeting.
struct MeetingLink {
  private static let scheme = Array("https://".utf8)
  private static let deepestWrapping = 5
  /// The hosts of other meeting services, and the first words of the hosts that people give their own.
  private static let otherDomains = [
    "whereby.com", "gotomeeting.com", "goto.com", "gotomeet.me", "chime.aws", "bluejeans.com", "facetime.apple.com",
    "join.skype.com", "daily.co",
  ]
  private static let hostWords = ["meet", "jitsi", "bbb", "video", "visio", "call", "vc", "conference", "webconf"]

  private let address: WebAddress
  /// Some services keep a meeting's key here.
  private let fragment: String

  /// The link of an event's meeting.
  ///
  /// The lines that are made for such a link are believed. `URL` and `DESCRIPTION` mostly lead to other things, such as
  /// the event's page or an agenda, so there a link has to look like a meeting's. Any link but a map's counts as a place.
  static func find(in event: Component) -> String? {
    let links = { (names: [ContentLine.Name]) in
      names.flatMap(event.all).compactMap(Property.init).flatMap { Self.links(in: $0.text) }
    }
    if let declared = links([.conference, .googleConference, .teamsMeeting]).first { return declared.text }
    let places = links([.location])
    let all = links([.url]) + places + links([.description])
    let found = all.first(where: \.isKnownMeeting) ?? all.first(where: \.looksLikeMeeting) ?? places.first { !$0.isMap }
    return found?.text
  }

  private static func links(in text: String) -> [MeetingLink] {
    // Descriptions are plain text, HTML or Outlook's `Join<https://…>`.
    let words = text.unicodeScalars.split { $0.properties.isWhitespace || "<>\"“”«»".unicodeScalars.contains($0) }
    return words.map { String($0).utf8 }.filter { $0.contains(UInt8(ascii: "/")) }.compactMap { word in
      let start = word.map { $0.isLetter ? $0 | 0x20 : $0 }.firstRange(of: scheme)?.lowerBound
      var link = String(decoding: word.dropFirst(start ?? 0), as: UTF8.self).replacing("&amp;", with: "&")
      while let last = link.last, ".,;:!?)]'".contains(last) { link.removeLast() }
      guard start == nil else { return unwrapping(link, depth: 0) }
      // People type a meeting's link without its scheme.
      return unwrapping("https://" + link, depth: 0).flatMap { $0.isKnownMeeting ? $0 : nil }
    }
  }

  /// Takes a link out of Outlook's Safe Links and Google's redirect, which a forwarded invitation has in several layers.
  private static func unwrapping(_ text: String, depth: Int) -> MeetingLink? {
    guard let address = try? WebAddress(text), address.isEncrypted else { return nil }
    let isGoogles = address.host == "www.google.com" && address.path == "/url"
    let isSafeLink = ["safelinks.protection.outlook.com", "safelinks.protection.office365.us"].contains(
      where: address.isIn)
    guard isGoogles || isSafeLink else {
      let fragment = text.splitOnce(at: "#").map { "#" + $0.tail.percentEncoded(keeping: "-._~!$&'()*+,;=:@/?%") }
      let link = MeetingLink(address: address, fragment: fragment ?? "")
      // Escapes may have made it too long to be read again, and its button could then not name its host.
      return link.text.utf8.count <= Limits.titleBytes ? link : nil
    }
    let pairs = (address.query ?? "").pieces(separatedBy: "&").compactMap { $0.splitOnce(at: "=") }
    guard depth < deepestWrapping, let inner = pairs.first(where: { $0.head == (isGoogles ? "q" : "url") })
    else { return nil }
    return unwrapping(inner.tail.percentDecoded, depth: depth + 1)
  }

  private var text: String { address.text + fragment }
  private var isKnownMeeting: Bool { MeetingService.at(address)?.hasMeeting(at: address) == true }

  private var looksLikeMeeting: Bool {
    guard MeetingService.at(address) == nil, address.path.utf8.count > 1 else { return false }
    // Nextcloud Talk has its rooms under `/call/`, on any host.
    return Self.otherDomains.contains(where: address.isIn) || address.path.contains("/call/")
      || Self.hostWords.contains { address.host.hasPrefix($0 + ".") }
  }

  private var isMap: Bool {
    address.host.hasPrefix("maps.") || address.path.hasPrefix("/maps")
      || ["openstreetmap.org", "osm.org"].contains(where: address.isIn)
  }
}
