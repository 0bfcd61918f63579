internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWeb

/// Makes one source's requests, one after another, with its login. No failure names more of an address than its host.
final class Browser {
  struct Response {
    let address: WebAddress
    let headers: [String: String]
    let body: [UInt8]
  }

  /// How long a server may send nothing.
  private static let patience: Span = .seconds(30)

  /// The address that the person gave.
  let home: WebAddress
  let access: ServerAccess
  private let client: HTTPClient
  private var options = HTTPExchange.Options()

  init(_ source: CalendarSource) throws {
    home = try WebAddress(source.address)
    access = source.access
    client = try HTTPClient()
    options.isOneOfSeries = true
    options.trusts = { [home] in home.vouches(for: $0) }
    // Outlook answers with an error unless it takes the caller for a browser.
    if ["outlook.office365.com", "outlook.office.com", "outlook.live.com"].contains(where: home.isIn) {
      options.userAgent = "Mozilla/5.0 (X11; Linux) Chrome/139.0.0.0 " + options.userAgent
    }
  }

  /// Throws the cause unless the server reports success.
  func send(_ method: String, to address: WebAddress, headers: [String: String] = [:], body: String = "") throws
    -> Response
  {
    guard address.origin == home.origin || home.vouches(for: address) else {
      throw Cause(.redirected, detail: address.origin)
    }
    let request = WebRequest.with { ($0.url, $0.method, $0.headers, $0.body) = (address.text, method, headers, body) }
    let (response, cause) = try exchange(request)
    guard let cause else { return response }
    let wantsDigest = response.headers["www-authenticate"]?.lowercased().hasPrefix("digest") == true
    guard cause.status == 401, wantsDigest, !options.usesDigest, !access.user.isEmpty else { throw cause }
    options.usesDigest = true
    return try send(method, to: address, headers: headers, body: body)
  }

  /// Runs `body`, and puts any cause that it throws into words for the person.
  func explaining<T>(_ body: () throws -> T) throws -> T {
    do { return try body() } catch let cause as Cause {
      if cause.code == .fileTooLarge { throw ByteBudget.exhausted }
      guard cause.status != 401 || access.hasCredentials else {
        throw Failure(.notAllowed, tr("the server answered with status 401 (it needs a login)"))
      }
      throw Failure(cause.status == 401 ? .notAllowed : .unavailable, cause.inWords)
    }
  }

  private func exchange(_ request: WebRequest) throws -> (Response, Cause?) {
    var body: [UInt8] = []
    var deadline = SystemClock.uptime + Self.patience
    var ending: Cause??
    let exchange = try HTTPExchange(request, access: access, options: options, client: client) { chunk in
      body += chunk
      deadline = SystemClock.uptime + Self.patience
      return body.count > Limits.sourceBytes ? Cause(.fileTooLarge) : nil
    } end: {
      ending = .some($0)
    }
    while ending == nil {
      client.wait(orFor: [], timeout: .seconds(1))
      client.perform()
      if ending == nil, SystemClock.uptime > deadline { ending = Cause(.tooSlow) }
    }
    return (Response(address: exchange.address, headers: exchange.responseHeaders, body: body), ending ?? nil)
  }
}

extension Cause {
  var status: Int? { code == .httpStatus ? number : nil }
}

extension WebAddress {
  /// Whether a login or a secret address that was meant for this server may go to `other`, on another origin. That is
  /// so over TLS for a subdomain, and among iCloud's servers, which pass each client on to the one that has its account.
  fileprivate func vouches(for other: WebAddress) -> Bool {
    let isUpgrade = !isEncrypted && other.host == host
    let isRelated = other.host.hasSuffix("." + host) || (isIn("icloud.com") && other.isIn("icloud.com"))
    return other.isEncrypted && (isUpgrade || isRelated)
  }

  /// The address that a server means by a whole URL or an absolute path.
  func resolving(_ reference: String) throws -> WebAddress {
    try WebAddress(reference.hasPrefix("/") ? origin + reference : reference)
  }
}
