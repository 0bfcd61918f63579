internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

/// Finds out, one request after another, whether an ntfy server can serve a pairing, and what it can do.
///
/// Nothing is published to the phone's topic. What has to be published goes to the reply topic, where it does nothing.
final class ServerTrial {
  /// A server may be set to keep messages for less than ntfy's usual time.
  private static let horizons: [Span] = [Limits.phoneHorizon, .days(1), .hours(12), .hours(1)]
  private static let probeID = "trial"

  private let transport: Transport
  private let done: (Result<Phone, Failure>) -> Void
  private var phone: Phone

  /// The trial keeps itself until it calls `done`.
  @discardableResult
  init(of phone: Phone, transport: Transport, done: @escaping (Result<Phone, Failure>) -> Void) {
    self.phone = phone
    self.transport = transport
    self.done = done
    tryReading()
  }

  private func tryReading() {
    call(WebRequest(getting: "\(phone.server)/\(phone.topic),\(phone.replyTopic)/auth")) { [self] report in
      // Any web server says 404 to that, and some answer everything in JSON.
      let isForeign =
        report.cause == Cause(.httpStatus, number: 404) || report.answer.map { $0["success"] == nil } == true
      if let cause = isForeign ? Cause(.notAStream) : report.cause { return fail(because: cause) }
      tryWriting()
    }
  }

  /// ntfy checks the login before it reads the message, so the refusal of a faulty one shows that the topic is open.
  private func tryWriting() {
    call(phone.request(posting: ["topic": phone.topic, "priority": 99])) { [self] report in
      if let cause = report.cause, cause != .badRequest { return fail(because: cause) }
      tryTapping()
    }
  }

  private func tryTapping() {
    call(phone.request(posting: ["topic": phone.replyTopic, "message": Self.probeID]), asAnybody: true) {
      [self] report in
      guard let cause = report.cause else { return readLimit() }
      guard cause.isDenial else { return fail(because: cause) }
      let message = tr(
        """
        the server takes no taps without a login, and your login is never put in a button. To allow them, run this on \
        the server, and pair again: ntfy access everyone '\(Phone.replyPrefix)*' write-only
        """)
      done(.failure(Failure(.notAllowed, message)))
    }
  }

  private func readLimit() {
    call(WebRequest(getting: phone.server + "/v1/account")) { [self] report in
      let named = report.answer?["limits"]?["messages"]?.number.flatMap { $0 >= 1 ? Int(min($0, 1e6)) : nil }
      phone.dailyLimit = named ?? Limits.usualPhoneMessagesPerDay
      // A server with no cache takes a scheduled message, and forgets it.
      let horizons = report.answer?["limits"]?["messages_expiry_duration"]?.number == 0 ? [] : Self.horizons
      tryWithdrawing { [self] cause in
        (phone.canWithdraw, phone.horizon) = (cause == nil, .zero)
        guard let cause else { return trySchedulingAhead(by: horizons[...]) }
        cause.code == .httpStatus && [404, 405].contains(cause.number) ? done(.success(phone)) : fail(because: cause)
      }
    }
  }

  private func trySchedulingAhead(by horizons: ArraySlice<Span>) {
    guard let horizon = horizons.first else { return done(.success(phone)) }
    let probe = phone.request(posting: [
      "topic": phone.replyTopic, "sequence_id": Self.probeID, "delay": Phone.spelling(of: horizon),
    ])
    call(probe, asAnybody: true) { [self] report in
      guard report.cause != .badRequest else { return trySchedulingAhead(by: horizons.dropFirst()) }
      if let cause = report.cause { return fail(because: cause) }
      phone.horizon = horizon
      tryWithdrawing { [self] _ in done(.success(phone)) }
    }
  }

  private func tryWithdrawing(then next: @escaping (Cause?) -> Void) {
    call(phone.request(withdrawing: Self.probeID, from: phone.replyTopic), asAnybody: true) { next($0.cause) }
  }

  private func call(_ request: WebRequest, asAnybody: Bool = false, then next: @escaping (TransportReport) -> Void) {
    transport.perform(
      TransportOrder(.call, request, access: asAnybody ? phone.access.withoutCredentials : phone.access), then: next)
  }

  private func fail(because cause: Cause) {
    var failure = Failure(cause, at: phone.server)
    if cause.isDenial, cause.number == 403, phone.access.hasCredentials {
      let user = phone.access.user.nonEmpty?.shellQuoted ?? "USER"
      failure.message += ". " + tr("To allow it, run this on the server: ntfy access \(user) 'popcue-*' read-write")
    }
    if cause.code == .notAStream, (try? WebAddress(phone.server))?.origin != phone.server {
      failure.message += ". " + tr("Give the server's address with no topic, since Popcue makes its own.")
    }
    done(.failure(failure))
  }
}

extension Cause {
  fileprivate static let badRequest = Cause(.httpStatus, number: 400)
}
