import PopcueBasics
import PopcueClient
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `phone`, and what other commands say of the phone and of waking.
extension Context {
  private enum Verb { case status, pair, code, set, test, off }

  /// Longer than one request to the phone's server may take.
  private static let patience: Span = .seconds(20)

  func phone() throws -> ExitStatus {
    let word = operands.first ?? "status"
    try require(!word.contains(".") && !word.contains(":"), tr("to pair through that server, put 'pair' before it"))
    try require(word != "unpair", tr("to end the pairing, use 'popcue phone off'"))
    try require(!operands.isEmpty || !options.has(.after), Self.settingAdvice)
    let verb = try word.choice(among: [
      "pair": Verb.pair, "code": .code, "set": .set, "test": .test, "off": .off, "status": .status,
    ])
    let fitting: [Option] =
      [Verb.pair: .serverAccess + [.android, .after], .code: [.android], .set: [.after]][verb] ?? []
    if let stray = options.without(.common + fitting).given.first {
      throw Failure(.invalid, tr("\(stray.option.spelling) does not go with 'phone \(word)'"))
    }
    try require(
      verb == .pair || operands.count < 2, verb == .set ? Self.settingAdvice : tr("'phone \(word)' takes no operand"))
    let wait = try options.value(.after) { $0.trimmed == "0" ? .zero : try Span(spelling: $0) }
    do {
      switch verb {
      case .status: return try show(client.call(Interface.phone, PhoneChange()))
      case .pair: return try pair(wait: wait)
      case .code: return try printCode()
      case .set: return try set(wait: wait.required(Self.settingAdvice))
      case .test: return try test()
      case .off: return try turnOff()
      }
    } catch var failure as Failure where failure.code == .unknownID {
      failure.message += ". " + Self.pairingAdvice
      throw failure
    }
  }

  /// Says so if a request asks for a phone that is not paired, or is an alarm that cannot wake the machine.
  func warnOfWhatIsOutOfReach(_ request: Request) {
    if options.has(.phone) { warnUnlessPaired(about: "--phone") }
    guard options.has(.alarm), !request.schedule.wakes,
      let problem = try? client.call(Interface.status, Nothing()).wakeProblem.nonEmpty
    else { return }
    note(tr("the computer must be awake for the alarm. It cannot be woken, since \(tr(recorded: problem))."))
  }

  func warnUnlessPaired(about mark: String) {
    guard let status = try? client.call(Interface.phone, PhoneChange()), status.url == nil else { return }
    warn(tr("\(mark): no phone is paired, so nothing goes there yet.") + " " + Self.pairingAdvice)
  }

  private static var settingAdvice: String { tr("set the wait as in 'popcue phone set --after 5m'") }
  private static var pairingAdvice: String { tr("Pair one with 'popcue phone pair URL', naming an ntfy server.") }

  private func pair(wait: Span?) throws -> ExitStatus {
    let typed = try operands.dropFirst().first.required(
      tr("URL is missing. Name an ntfy server, since there is no default."))
    let server = try Channel.server(spelled: typed)
    var order = SubscriptionOrder()
    order.url = server
    order.allowsHTTP = options.has(.allowHTTP)
    order.access = try access(to: server)
    let earlier = try client.call(Interface.phone, PhoneChange()).url
    var status = try advising(on: typed, order) { try client.call(Interface.pairPhone, order) }
    if let wait { status = try client.call(Interface.phone, .with { $0.wait = wait }) }
    if wantsJSON { try Output.print(json: status.jsonView(in: .local)) } else { _ = try printCode() }
    say(tr("paired. In the ntfy app, subscribe to that topic on that server, then try 'popcue phone test'."))
    if let earlier, earlier != status.url { say(tr("The pairing through \(earlier.parentPath) has ended.")) }
    if !options.has(.android) { say(tr("On Android, 'popcue phone code --android' prints a code that opens the app.")) }
    say(PhoneStatus.privacyInWords)
    for limit in status.limitsInWords { warn(limit) }
    return .done
  }

  private func printCode() throws -> ExitStatus {
    let code = try client.call(Interface.phoneCode, .with { $0.isForAndroid = options.has(.android) })
    guard !wantsJSON else {
      try Output.print(json: .object(["url": code.text, "rows": code.rows]))
      return .done
    }
    try Output.print(code.drawn(inColour: Output.standard.hasColour) + "\n" + code.text)
    return .done
  }

  private func set(wait: Span) throws -> ExitStatus {
    let status = try client.call(Interface.phone, .with { $0.wait = wait })
    say(status.waitInWords)
    if wantsJSON { try Output.print(json: status.jsonView(in: .local)) }
    return .done
  }

  private func test() throws -> ExitStatus {
    let isTest = { (item: PhoneStatus.Item) in item.key.id == PhoneStatus.testID && item.state != .unwithdrawn }
    let status = try settle(.with { $0.isTest = true }) { isTest($0) && $0.isBehind }
    if let item = status.items.first(where: { isTest($0) && $0.state != .delivered }) {
      throw Failure(
        .unavailable, tr("the test has not been sent: \(item.reasonInWords.nonEmpty ?? Cause(.tooSlow).inWords)"))
    }
    say(tr("sent a test. Tap its button on the phone, and its popup here goes."))
    if wantsJSON { try Output.print(json: status.jsonView(in: .local)) }
    return .done
  }

  private func turnOff() throws -> ExitStatus {
    let before = try client.call(Interface.phone, PhoneChange())
    let status = try settle(.with { $0.isOff = true }) { _ in true }
    let count = status.items.count
    say(
      before.url == nil ? tr("no phone is paired") : tr("the pairing has ended. You can unsubscribe in the ntfy app."))
    if count > 0 {
      let reason = status.items.compactMap(\.reasonInWords.nonEmpty).first ?? Cause(.tooSlow).inWords
      warn(
        tr(
          count, one: "\(count) message is still on the server: \(reason). Popcue goes on trying to withdraw it.",
          other: "\(count) messages are still on the server: \(reason). Popcue goes on trying to withdraw them."))
    }
    if wantsJSON { try Output.print(json: status.jsonView(in: .local)) }
    return .done
  }

  /// Makes a change, and waits while any message is on its way with nothing to hold it up.
  private func settle(_ change: PhoneChange, while isOnItsWay: (PhoneStatus.Item) -> Bool) throws -> PhoneStatus {
    let deadline = SystemClock.uptime + Self.patience
    var status = try client.call(Interface.phone, change)
    while SystemClock.uptime < deadline,
      status.items.contains(where: { isOnItsWay($0) && $0.cause == nil })
    {
      SystemClock.pause(.milliseconds(50))
      status = try client.call(Interface.phone, PhoneChange())
    }
    return status
  }

  private func show(_ status: PhoneStatus) throws -> ExitStatus {
    let zone = Zone.local
    guard !wantsJSON else {
      try Output.print(json: status.jsonView(in: zone))
      return .done
    }
    let facts = [
      status.url.map { tr("paired through \($0)") } ?? tr("no phone is paired.") + " " + Self.pairingAdvice,
      status.url.map { _ in status.waitInWords },
      status.reasonInWords.nonEmpty.map { tr("the server cannot be used: \($0)") },
    ]
    try Output.print((facts.compactMap { $0 } + status.limitsInWords).map(\.terminalSafe).joined(separator: "\n"))
    guard !status.items.isEmpty else { return .done }
    let columns: [Table.Column] = [
      .init(title: tr("ID")), .init(title: tr("WHEN")), .init(title: tr("TITLE"), isElastic: true),
      .init(title: tr("STATE")), .init(title: tr("WHY"), isElastic: true),
    ]
    let rows = status.items.map { item in
      [
        item.key.id.text, zone.readable(item.date, now: SystemClock.now), item.title, item.state.label,
        item.reasonInWords,
      ]
    }
    try Output.print("")
    try Table(columns: columns, rows: rows).print()
    return .done
  }
}
