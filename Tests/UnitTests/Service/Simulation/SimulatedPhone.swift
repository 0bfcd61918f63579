import PopcueBasics
import PopcueModel
import PopcueRemote
import PopcueScheduler

/// An ntfy server with a phone on it, which know only what they are sent. Its times are those that have really passed.
struct SimulatedPhone {
  struct Message {
    let id: String
    let title: String
    let body: String
    let priority: Int
    let buttons: [(label: String, token: String)]
    let arrival: Span
  }

  static let pairing = Phone.with {
    ($0.server, $0.topic, $0.replyTopic) = ("https://ntfy.example", "phone", "reply")
    ($0.canWithdraw, $0.horizon, $0.access.token) = (true, Limits.phoneHorizon, "secret-login")
  }

  var isReachable = true
  /// How the server answers every request, if it does not take them.
  var refusal: Cause?
  private(set) var now: Span = .zero
  private(set) var scheduled: [Message] = []
  private(set) var onPhone: [Message] = []
  /// Everything that has ever made the phone ring.
  private(set) var rung: [Message] = []
  /// Those that would change something.
  private(set) var requests: [WebRequest] = []
  private var taps: [(token: String, date: Span)] = []

  mutating func pass(_ span: Span) {
    now = now + span
    let due = scheduled.filter { $0.arrival <= now }.sorted { $0.arrival < $1.arrival }
    scheduled.removeAll { $0.arrival <= now }
    for message in due { onPhone = onPhone.filter { $0.id != message.id } + [message] }
    rung += due
  }

  /// Returns why the request has failed, if it has.
  mutating func serve(_ request: WebRequest) throws -> Cause? {
    guard isReachable else { return Cause(.unreachable) }
    guard request.method != "GET" else { return refusal }
    requests.append(request)
    if let refusal { return refusal }
    guard request.method != "DELETE" else {
      scheduled.removeAll { $0.id == request.url.lastPathPiece }
      onPhone.removeAll { $0.id == request.url.lastPathPiece }
      return nil
    }
    let fields = try Value(json: request.body.utf8)
    let delay = try fields["delay"]?.text.map { Span.seconds(try Int($0.dropLast()).required("no delay")) }
    try require(delay.map((.seconds(10)...Span.days(3)).contains) ?? true, "ntfy would refuse the delay")
    let buttons = (fields["actions"]?.list ?? []).map { ($0["label"]?.text ?? "", $0["body"]?.text ?? "") }
    let message = Message(
      id: fields["sequence_id"]?.text ?? "", title: fields["title"]?.text ?? "", body: fields["message"]?.text ?? "",
      priority: Int(fields["priority"]?.number ?? 0), buttons: buttons, arrival: now + (delay ?? .zero))
    scheduled = scheduled.filter { $0.id != message.id } + [message]
    pass(.zero)
    return nil
  }

  /// A server with no cache file restarts.
  mutating func forgetScheduled() { scheduled = [] }

  mutating func post(_ token: String) -> RemoteMessage {
    taps.append((token, now))
    return .with { $0.text = token }
  }

  /// What a new stream of the reply topic starts with.
  var keptTaps: [RemoteMessage] {
    taps.filter { now - $0.date < .hours(12) }.map { tap in .with { ($0.text, $0.age) = (tap.token, now - tap.date) } }
  }
}
