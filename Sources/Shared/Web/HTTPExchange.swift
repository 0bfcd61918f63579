internal import CPopcueCurl
internal import PopcueBasics
package import PopcueModel

/// One request and its response, which go on for as long as this is kept.
package final class HTTPExchange {
  /// What an exchange does beyond sending its request.
  package struct Options {
    package var userAgent: String = "popcue/\(popcueVersion)"
    /// Whether a redirect may lead to this address on another origin, which then gets the credentials too.
    package var trusts: (WebAddress) -> Bool = { _ in false }
    /// The exchange is one of a few in a row, so it may share their connection, and may have its body compressed.
    package var isOneOfSeries: Bool = false
    /// The password is sent as a digest, for a server that has refused it as it stands.
    package var usesDigest: Bool = false

    package init() {}
  }

  private static let mostRedirects = 5
  private static let headerBytes = 64 << 10
  private static let connectSeconds = 10
  /// These methods only read, so they stay what they are after any redirect.
  private static let davMethods = ["PROPFIND", "REPORT"]

  /// Where the latest response came from.
  package private(set) var address: WebAddress
  /// The headers of the latest response, by their names in lower case.
  package private(set) var responseHeaders: [String: String] = [:]
  private let client: HTTPClient
  private let handle: UnsafeMutableRawPointer
  private let options: Options
  private let method: String
  private let receive: (([UInt8]) -> Cause?)?
  private let end: (Cause?) -> Void
  private let errorText = UnsafeMutablePointer<CChar>.allocate(capacity: Int(CURL_ERROR_SIZE))
  private var headers: UnsafeMutablePointer<curl_slist>?
  private var redirectCount = 0
  private var headerCount = 0
  /// Why a callback has stopped it.
  private var fault: Cause?

  /// `receive` gets the body of a success, and returns a reason to stop. Without one, the status is all that is read.
  /// `end` gets `nil` on success.
  package init(
    _ request: WebRequest, access: ServerAccess, options: Options = Options(), client: HTTPClient,
    receive: (([UInt8]) -> Cause?)?, end: @escaping (Cause?) -> Void
  ) throws {
    try request.validateHead()
    address = try WebAddress(request.url)
    handle = try curl_easy_init().required(tr("libcurl cannot start"))
    method = request.method
    self.options = options
    self.client = client
    self.receive = receive
    self.end = end
    errorText.initialize(to: 0)
    setUp()
    describe(request)
    try admit(by: access)
    set(CURLOPT_URL, address.text)
    // Credentials may go to this machine in the clear, so they must not go by way of a proxy.
    if address.isOnThisMachine { set(CURLOPT_PROXY, "") }
    client.add(self, handle: handle)
  }

  deinit {
    client.remove(handle)
    curl_easy_cleanup(handle)
    curl_slist_free_all(headers)
    errorText.deallocate()
  }

  func finished(with code: CURLcode) {
    let redirect = popcue_redirect(handle).map { Self.withoutLogin(String(cString: $0)) }
    let status = popcue_status(handle)
    client.remove(handle)
    if let fault { return end(fault) }
    // A body that is not wanted is cut off as a failed write.
    guard code == CURLE_OK || code == CURLE_WRITE_ERROR else { return end(cause(of: code)) }
    guard (300..<400).contains(status), let redirect, redirectCount < Self.mostRedirects else {
      return end((200..<300).contains(status) ? nil : Cause(.httpStatus, number: status))
    }
    let target = try? WebAddress(redirect)
    guard let target, target.origin == address.origin || options.trusts(target) else {
      // Of an address that cannot be read, only the scheme is named, since the rest may be a secret.
      return end(Cause(.redirected, detail: target?.origin ?? (redirect.splitOnce(at: ":")?.head ?? "") + ":…"))
    }
    follow(to: target, keepingMethod: status == 307 || status == 308 || Self.davMethods.contains(method))
  }

  /// libcurl writes the user and the password into the target of a relative redirect.
  private static func withoutLogin(_ url: String) -> String {
    guard let (scheme, rest) = url.splitOnce(at: ":"),
      let (login, place) = rest.removingPrefix("//")?.splitOnce(at: "@"),
      !login.utf8.contains(where: "/?#".utf8.contains)
    else { return url }
    return "\(scheme)://\(place)"
  }

  private func follow(to target: WebAddress, keepingMethod: Bool) {
    address = target
    responseHeaders = [:]
    redirectCount += 1
    headerCount = 0
    set(CURLOPT_URL, address.text)
    if !keepingMethod {
      _ = popcue_set_pointer(handle, CURLOPT_CUSTOMREQUEST, nil)
      set(CURLOPT_HTTPGET, 1)
    }
    client.add(self, handle: handle)
  }

  private func cause(of code: CURLcode) -> Cause {
    let detail = String(cString: errorText).nonEmpty ?? String(cString: curl_easy_strerror(code))
    switch code {
    case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE: return Cause(.badCertificate, detail: detail)
    // What the TLS library says of a server that speaks plain HTTP means nothing to a person.
    case CURLE_SSL_CONNECT_ERROR: return Cause(.noTLS)
    case CURLE_PARTIAL_FILE: return Cause(.streamEnded)
    // libcurl's own words only repeat the address.
    case CURLE_COULDNT_CONNECT: return Cause(.unreachable, detail: tr("nothing answers there"))
    default: return Cause(.unreachable, detail: detail)
    }
  }

  // MARK: Options

  private func setUp() {
    set(CURLOPT_NOSIGNAL, 1)
    set(CURLOPT_USERAGENT, options.userAgent)
    set(CURLOPT_CONNECTTIMEOUT, Self.connectSeconds)
    // A connection that is kept, or shared as HTTP/2 does, may have died in the machine's sleep.
    set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_1_1))
    if options.isOneOfSeries { set(CURLOPT_ACCEPT_ENCODING, "") } else { set(CURLOPT_FORBID_REUSE, 1) }
    _ = popcue_set_pointer(handle, CURLOPT_ERRORBUFFER, errorText)
    for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA] {
      _ = popcue_set_pointer(handle, option, Unmanaged.passUnretained(self).toOpaque())
    }
    _ = popcue_set_callback(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, owner in
      let line = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self)
      return owner.map { Unmanaged<HTTPExchange>.fromOpaque($0).takeUnretainedValue().take(header: line) } == true
        ? count : 0
    }
    _ = popcue_set_callback(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, owner in
      let chunk = Array(UnsafeRawBufferPointer(start: bytes, count: count))
      return owner.map { Unmanaged<HTTPExchange>.fromOpaque($0).takeUnretainedValue().take(chunk) } == true ? count : 0
    }
  }

  private func describe(_ request: WebRequest) {
    if request.method == "HEAD" {
      set(CURLOPT_NOBODY, 1)
    } else if request.method != "GET" {
      set(CURLOPT_POSTFIELDSIZE, request.body.utf8.count)
      set(CURLOPT_COPYPOSTFIELDS, request.body)
      set(CURLOPT_CUSTOMREQUEST, request.method)
      // Left alone, libcurl would call any body a form.
      if !request.headers.keys.contains(where: { $0.lowercased() == "content-type" }) {
        headers = curl_slist_append(headers, "Content-Type: text/plain; charset=utf-8")
      }
    }
    for (name, text) in request.headers { headers = curl_slist_append(headers, "\(name): \(text)") }
    _ = popcue_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
  }

  private func admit(by access: ServerAccess) throws {
    if !access.token.isEmpty {
      headers = curl_slist_append(headers, "Authorization: Bearer \(access.token)")
      _ = popcue_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
    } else if !access.user.isEmpty {
      set(CURLOPT_USERNAME, access.user)
      set(CURLOPT_PASSWORD, access.password)
      if options.usesDigest { set(CURLOPT_HTTPAUTH, popcue_digest) }
    }
    guard !access.certificates.isEmpty else { return }
    let code = popcue_set_blob(handle, CURLOPT_CAINFO_BLOB, access.certificates, access.certificates.utf8.count)
    try require(code == CURLE_OK, tr("this libcurl cannot be given certificates"))
    for option in [CURLOPT_CAINFO, CURLOPT_CAPATH] { _ = popcue_set_pointer(handle, option, nil) }
  }

  private func set(_ option: CURLoption, _ number: Int) { _ = popcue_set_number(handle, option, number) }
  private func set(_ option: CURLoption, _ text: String) { _ = popcue_set_pointer(handle, option, text) }

  // MARK: Callbacks, which return whether to go on

  private func take(header line: String) -> Bool {
    if let (name, text) = line.splitOnce(at: ":") { responseHeaders[name.lowercased()] = text.trimmed }
    return takeHeader(count: line.utf8.count)
  }

  private func takeHeader(count: Int) -> Bool {
    headerCount += count
    if headerCount > Self.headerBytes { fault = Cause(.unreachable, detail: tr("its headers never end")) }
    return fault == nil
  }

  private func take(_ chunk: [UInt8]) -> Bool {
    let status = popcue_status(handle)
    // libcurl names a redirect's target only once its body, a short note, has been read.
    guard !(300..<400).contains(status) else { return takeHeader(count: chunk.count) }
    guard (200..<300).contains(status), let receive else { return false }
    fault = receive(chunk)
    return fault == nil
  }
}
