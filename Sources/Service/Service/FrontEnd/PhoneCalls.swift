internal import PopcueBasics
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueRemote
internal import PopcueScheduler
internal import PopcueTime
internal import PopcueWire

/// Serves `PairPhone`, `Phone` and `PhoneCode`. A pairing is stored only once its server has been tried.
final class PhoneCalls {
  private let runner: TurnRunner
  private let transport: Transport
  private var trialCount = 0

  init(runner: TurnRunner, transport: Transport) {
    self.runner = runner
    self.transport = transport
  }

  var isIdle: Bool { trialCount == 0 }

  /// Pairing again with the same server keeps the topics, so that the phone need not subscribe again.
  func pair(_ order: SubscriptionOrder, call: Call<PhoneStatus>) throws {
    let server = try Channel.server(spelled: order.url.required(tr("'url' is missing")))
    try order.access.validate()
    try order.requireSafeRoute(to: server)
    var phone = try paired.flatMap { $0.server == server ? $0 : nil } ?? Phone(server: server)
    phone.access = phone.access.updated(by: order.access)
    trialCount += 1
    ServerTrial(of: phone, transport: transport) { [unowned self] result in
      trialCount -= 1
      if let failure = Failure.catching({ try store(result.get(), call: call) }) { call.refuse(failure) }
    }
  }

  func change(_ change: PhoneChange, call: Call<PhoneStatus>) throws {
    let isChanging = change != PhoneChange()
    let status = try runner.turn(needsDisk: isChanging) { events in
      if let wait = change.wait { try events.setPhoneWait(wait) }
      if change.isTest { try events.testPhone() }
      if change.isOff { try events.turnPhoneOff() }
      return try events.phoneStatus()
    }
    if isChanging { call.replyOnceSynced(status) } else { call.reply(status) }
  }

  func drawCode(_ order: PhoneCodeOrder, call: Call<PhoneCode>) throws {
    guard let phone = try paired else { throw Failure.noPhone }
    var drawing = TransportOrder(.drawCode)
    drawing.text = order.isForAndroid ? phone.androidLink : phone.url
    transport.perform(drawing) { [text = drawing.text] report in
      if let cause = report.cause { return call.refuse(Failure(.unavailable, cause.inWords)) }
      call.reply(PhoneCode.with { ($0.text, $0.rows) = (text, report.code) })
    }
  }

  private var paired: Phone? { get throws { try runner.read { _, scheduler in scheduler.phone } } }

  private func store(_ phone: Phone, call: Call<PhoneStatus>) throws {
    let status = try runner.turn(needsDisk: true) { events in
      try events.pair(phone)
      return try events.phoneStatus()
    }
    call.replyOnceSynced(status)
  }
}
