package import PopcueBasics
package import PopcueModel

// What is said to a phone's ntfy server.
extension Phone {
  /// The least time for which ntfy keeps a message back.
  package static let shortestDelay: Span = .seconds(10)

  /// The topic of the taps, to be read from its start. Reading a tap twice does no harm, since its token is then spent.
  package var tapChannel: Channel {
    var channel = Channel()
    (channel.server, channel.topic, channel.access) = (server, replyTopic, access)
    // ntfy takes the time 1 to mean that nothing is wanted.
    channel.since = 2
    channel.needsEndOfReplay = true
    return channel
  }

  /// The address that makes ntfy's Android app subscribe to the topic.
  package var androidLink: String {
    let (scheme, rest) = url.splitOnce(at: ":") ?? ("", "")
    return "ntfy:\(rest)?display=Popcue" + (scheme == "http" ? "&secure=false" : "")
  }

  /// Publishes a message, in place of any earlier form of it.
  package func request(publishing message: PhoneMessage, after delay: Span?) -> WebRequest {
    // `clear` takes the notification off the phone as soon as the server has the tap.
    let actions = zip(message.note.buttons, message.tokens).filter { !$1.isEmpty }.map { button, token in
      Value.object([
        "action": "http", "label": button.title, "url": "\(server)/\(replyTopic)", "method": "POST", "body": token,
        "clear": !button.keepsNotification,
      ])
    }
    let note = message.note
    return request(
      posting: [
        "topic": topic, "sequence_id": message.id, "title": note.title, "message": note.body,
        "priority": note.priority, "actions": actions.isEmpty ? nil : actions, "delay": delay.map(Self.spelling),
      ])
  }

  /// Asks for the messages that the server holds back, which are dated ahead, and hardly any that it has sent out.
  package var requestForScheduled: WebRequest { WebRequest(getting: url + "/json?poll=1&scheduled=1&since=30s") }

  /// Takes a message off the phone, or keeps it from arriving.
  package func request(withdrawing id: String, from topic: String) -> WebRequest {
    .with { ($0.url, $0.method) = ("\(server)/\(topic)/\(id)", "DELETE") }
  }

  /// Publishes in JSON, where a person's text cannot be taken for a header.
  package func request(posting fields: OptionalFields) -> WebRequest {
    var request = WebRequest()
    request.url = server + "/"
    request.headers = ["Content-Type": "application/json"]
    request.body = Value.object(fields).json
    return request
  }

  /// A delay is sent, and not a date, since the two clocks may differ. It is rounded up, and ntfy rounds it down.
  package static func spelling(of delay: Span) -> String { "\(Int(delay.seconds.rounded(.up)))s" }
}
