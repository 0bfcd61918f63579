import PopcueBasics
import PopcueModel
import PopcueRemote
import PopcueScheduler
import PopcueStore
import PopcueTestSupport

/// What the simulation knows of the phone, beyond what its server does.
struct PhoneAccount {
  var server = SimulatedPhone()
  var isFollowed = false
  /// The titles of the requests that were marked. Every request has a title of its own.
  var marked: Set<String> = []
  /// The titles of the occurrences that each token was ever sent for.
  var titles: [String: String] = [:]
  var tapped: [String] = []
}

// The phone, its network, and the promises about both.
extension Simulation {
  func usePhone() throws {
    switch random.number(0..<20) {
    case 0..<3: try count("network changes") { try setReachable(!random.oneIn(3)) }
    case 3:
      let wait = random.pick([Span.zero, .seconds(20), .minutes(2)])
      try allowingUnknownID { try turn { try random.oneIn(4) ? $0.turnPhoneOff() : $0.setPhoneWait(wait) } }
    case 4..<7: try pair()
    default: try tap()
    }
  }

  /// Each pairing after an ended one has topics of its own.
  func pair() throws {
    var pairing = SimulatedPhone.pairing
    pairing.topic =
      try store.phones().first { !$0.isOff }?.topic
      ?? "phone \(phone.server.now.microseconds) \(random.number(0..<1000))"
    pairing.dailyLimit = 100_000
    try turn { try $0.pair(pairing) }
  }

  func setReachable(_ isReachable: Bool) throws {
    phone.server.isReachable = isReachable
    if phone.isFollowed { try connect() }
  }

  func perform(forPhone effect: Effect, mayFail: Bool) throws {
    switch effect {
    case .followTaps(let channel):
      phone.isFollowed = channel != nil
      if phone.isFollowed { try connect() }
    case .callPhoneServer(let order, let trip):
      let request = try order.request.required("the order has no request")
      var problem = try phone.server.serve(request)
      for message in phone.server.scheduled + phone.server.onPhone {
        try require(phone.marked.contains(message.title), "\(message.title) left the machine unmarked")
        for button in message.buttons { phone.titles[button.token] = message.title }
      }
      try count("requests to the phone's server") { try require(!request.body.contains("secret"), "a login was sent") }
      // The server may have done it, although its answer is lost.
      if mayFail, random.oneIn(8) { problem = Cause(.tooSlow) }
      let listed = phone.server.scheduled.map(\.id)
      try turn { try $0.phoneServerAnswered(trip: trip, problem: problem, listed: listed) }
    default:
      break
    }
  }

  /// Once the server can be reached, it holds nothing but what is still to be answered.
  func checkServerIsInLine() throws {
    let open = try Self.keys.flatMap { key in
      try store.pending(key).filter { $0.slot != .closed && ($0.due != nil || $0.pausedUntil != nil) }.map(\.request)
        + [store.showing(key)?.request].compactMap { $0 }
    }
    for message in phone.server.scheduled {
      try require(open.contains { $0.content.title == message.title }, "\(message.title) is still scheduled")
      counts["messages left with the server", default: 0] += 1
    }
    let known = Set(try store.phoneMessages().filter(\.isWanted).map(\.id))
    try require(
      phone.server.scheduled.allSatisfy { known.contains($0.id) }, "the server has a message that is not wanted")
  }

  /// A button that is on the phone, one that was, or a token that was never sent.
  private func tap() throws {
    let present = phone.server.onPhone.flatMap(\.buttons).map(\.token)
    let past = phone.server.rung.suffix(5).flatMap(\.buttons).map(\.token) + phone.tapped.suffix(3) + ["invented"]
    let token = random.pick(present.isEmpty || random.oneIn(4) ? past : present)
    phone.tapped.append(token)
    let post = phone.server.post(token)
    if phone.isFollowed, phone.server.isReachable { try read([post]) }
  }

  private func connect() throws {
    guard phone.server.isReachable else {
      try turn { try $0.tapsLost(because: Cause(.unreachable)) }
      return
    }
    try read(phone.server.keptTaps)
    try turn { try $0.tapsCaughtUp() }
  }

  /// The auditor holds each answer to being its occurrence's only one, and each token to giving one answer.
  private func read(_ posts: [RemoteMessage]) throws {
    auditor.tappedTitles = posts.compactMap { phone.titles[$0.text] }
    rests.tappedTitles = auditor.tappedTitles
    defer { (auditor.tappedTitles, rests.tappedTitles) = ([], []) }
    try turn { try $0.tapped(posts) }
    let tokens = Set(phone.tapped).count { phone.titles[$0] != nil }
    try require(auditor.counts["answers from the phone", default: 0] <= tokens, "a token gave two answers")
  }
}
