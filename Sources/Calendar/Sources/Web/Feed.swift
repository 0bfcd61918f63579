internal import PopcueBasics
internal import PopcueICalendar
internal import PopcueModel

/// A calendar that is published as one file on the web.
struct Feed: Source {
  private let browser: Browser

  init(_ source: CalendarSource) throws {
    browser = try Browser(source)
  }

  func fetch(after old: SourceCopy?) throws -> SourceCopy {
    let known = old?[""]?.items[""]
    var headers = ["Accept": "text/calendar, */*;q=0.5"]
    headers["If-None-Match"] = known?.tag.nonEmpty
    // A date misses a second change within its second, so it is sent only to a server that gives no tag.
    if known?.tag.isEmpty == true { headers["If-Modified-Since"] = known?.modified.nonEmpty }
    return try browser.explaining {
      do {
        let response = try browser.send("GET", to: browser.home, headers: headers)
        let text = try CalendarText(response.body)
        let item = SourceCopy.Item(
          text: text.text, tag: response.headers.validator("etag"), modified: response.headers.settledDate,
          isBlank: !text.hasEntries)
        return SourceCopy(.feed, title: text.name ?? browser.home.host, item: item)
      } catch let cause as Cause where cause.status == 304 {
        guard let old else { throw cause }
        return old
      }
    }
  }

  func rewrite(_ item: String, of collection: SourceCopy.Collection, _ change: ([UInt8]) throws -> [UInt8]?) throws {
    throw Failure(.notAllowed, tr("a feed cannot be written"))
  }
}

/// An address of which it is not yet known whether it is a feed's or a CalDAV server's.
struct FeedOrAccount: Source {
  private let guesses: [any Source]

  /// A CalDAV server also gives a calendar as a feed, but then its tasks could not be completed. So with a login, the
  /// account is tried first.
  init(_ source: CalendarSource) throws {
    let both: [any Source] = [try Feed(source), try CalDAVAccount(source)]
    let address = try WebAddress(source.address)
    let looksLikeFile = address.path.fileExtension == "ics" || address.query != nil
    guesses = looksLikeFile ? [both[0]] : source.access.hasCredentials ? both.reversed() : both
  }

  /// The first guess's failure is the one to report, unless only the other guess got as far as a login.
  func fetch(after old: SourceCopy?) throws -> SourceCopy {
    var failures: [Failure] = []
    for guess in guesses where failures.last?.code != .notAllowed {
      do { return try guess.fetch(after: nil) } catch { failures.append(Failure(error)) }
    }
    throw failures.first { $0.code == .notAllowed } ?? failures[0]
  }

  func rewrite(_ item: String, of collection: SourceCopy.Collection, _ change: ([UInt8]) throws -> [UInt8]?) throws {
    try guesses[0].rewrite(item, of: collection, change)
  }
}

extension [String: String] {
  /// A header that is sent back later. One that no request could carry is dropped, or every later reading would fail.
  fileprivate func validator(_ name: String) -> String {
    self[name].flatMap { $0.utf8.count < 1000 && $0.utf8.allSatisfy { $0 >= 0x20 } ? $0 : nil } ?? ""
  }

  /// `Last-Modified`, unless it names the very second of the response, in which the feed may yet change again.
  fileprivate var settledDate: String { self["last-modified"] == self["date"] ? "" : validator("last-modified") }
}
