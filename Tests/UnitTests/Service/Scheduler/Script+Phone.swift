import PopcueBasics
import PopcueModel
import PopcueRemote
import PopcueScheduler
import PopcueTime
import Testing

// The phone of a script. Its server answers at once, unless it is out of reach.
extension Script {
  static func paired(_ change: (inout Phone) -> Void = { _ in }) throws -> Script {
    let script = try Script()
    var phone = SimulatedPhone.pairing
    change(&phone)
    try script.turn { try $0.pair(phone) }
    return script
  }

  /// Adds a reminder that is marked for the phone, and whose Done runs a command.
  func addMarked(_ id: String, _ sentence: String, _ change: (inout Request) -> Void = { _ in }) throws {
    try add(id, saying: "\(id) \(sentence)") { request in
      request.goesToPhone = true
      request.commands = ["done": "true"]
      change(&request)
    }
  }

  func ask(_ id: String, _ change: (inout Request) -> Void = { _ in }) throws {
    try add(id) { request in
      request.offer("yes", "no")
      (request.isQuestion, request.goesToPhone) = (true, true)
      change(&request)
    }
  }

  func token(_ label: String, on title: String) throws -> String {
    try #require(phone.onPhone.last { $0.title == title }?.buttons.first { $0.label == label }?.token)
  }

  func tap(_ label: String, on title: String) throws { try post(token(label, on: title)) }

  func post(_ token: String) throws {
    let post = phone.post(token)
    if followsTaps, phone.isReachable, isAwake { try turn { try $0.tapped([post]) } }
  }

  /// Time passes with the machine asleep. It stays so until the next turn.
  func doze(_ span: Span) {
    clock = ClockReading(wall: clock.wall + span, uptime: clock.uptime + span)
    phone.pass(span)
    isAwake = false
  }

  func setReachable(_ isReachable: Bool) throws {
    phone.isReachable = isReachable
    if followsTaps { try connect() }
  }

  func performForPhone(_ effects: [Effect]) throws {
    for case .followTaps(let channel) in effects {
      followsTaps = channel != nil
      if followsTaps { try connect() }
    }
    for case .callPhoneServer(let order, let trip) in effects {
      let problem = try phone.serve(#require(order.request))
      try turn { try $0.phoneServerAnswered(trip: trip, problem: problem, listed: phone.scheduled.map(\.id)) }
    }
  }

  private func connect() throws {
    guard phone.isReachable else { return try turn { try $0.tapsLost(because: Cause(.unreachable)) } }
    let taps = phone.keptTaps
    try turn { try $0.tapped(taps) }
    try turn { try $0.tapsCaughtUp() }
  }

  var onPhone: [String] { phone.onPhone.map(\.title) }
  var phoneStates: [String] { get throws { try turn { try $0.phoneStatus() }.items.map(\.state.rawValue) } }

  /// When each message that the server holds will arrive, as `02 08:00`.
  var leftWithServer: [String] {
    phone.scheduled.map { clock.wall + ($0.arrival - phone.now) }.sorted().map { date in
      String(zone.rfc3339(date).dropFirst(8).prefix(8)).replacing("T", with: " ")
    }
  }
}
