import PopcueBasics
import PopcueSystem

/// Does what ntfy's documentation says that its apps do: it subscribes to a topic, keeps one notification for each
/// sequence id, drops those that are deleted, and makes a button's request when that is tapped.
///
/// It talks straight to the server, from an address that has no limits, whatever becomes of the computer's network.
package final class PhoneApp {
  package struct Notification {
    package let id: String
    package let title: String
    package let body: String
    package let actions: [Value]

    package var labels: [String] { actions.compactMap { $0["label"]?.text } }
  }

  private let box: Sandbox
  private let curl: String
  private let topicURL: String
  private let server: String
  private let stream: Job

  /// `login` is curl's options for the person's own login, with which the app subscribes.
  package init(subscribingTo url: String, on ntfy: Ntfy, in box: Sandbox, login: String = "") throws {
    self.box = box
    server = ntfy.url
    curl = "\(Ntfy.publisher) \(login)"
    topicURL = "\(server)/\(url.lastPathPiece)"
    let stream = try box.start("exec \(curl) -N \(topicURL)/json")
    self.stream = stream
    try eventually("the phone to subscribe: \(stream.errors)") { !stream.output.isEmpty }
  }

  /// All that the server has sent the phone.
  package var received: String { stream.output }

  package var notifications: [Notification] {
    Self.events(in: stream.output).reduce(into: []) { shown, event in
      let notification = Notification(event)
      shown.removeAll { $0.id == notification.id }
      if event["event"]?.text == "message" { shown.append(notification) }
    }
  }

  /// The titles of all the messages that have arrived, even if they were deleted later.
  package var rung: [String] {
    Self.events(in: stream.output).filter { $0["event"]?.text == "message" }.map { Notification($0).title }
  }

  /// What the server holds back, with the date of each, soonest first.
  package var scheduled: [(title: String, date: Instant)] {
    get throws {
      let ids = try poll(withScheduled: false).compactMap { $0["id"] }
      let all = try poll(withScheduled: true)
      return all.filter { $0["event"]?.text == "message" && !ids.contains($0["id"] ?? .null) }
        .map { (Notification($0).title, Instant(unixSeconds: Int($0["time"]?.number ?? 0))) }.sorted { $0.1 < $1.1 }
    }
  }

  /// Takes a scheduled message off the server, with no word to the computer.
  package func makeServerLose(_ title: String) throws {
    let all = try poll(withScheduled: true)
    let message = try all.map(Notification.init).first { $0.title == title }.required("\(title) is not on the server")
    try box.run("\(curl) -X DELETE \(topicURL)/\(message.id)")
  }

  private func poll(withScheduled: Bool) throws -> [Value] {
    Self.events(in: try box.run("\(curl) '\(topicURL)/json?poll=1\(withScheduled ? "&scheduled=1" : "")'").output)
  }

  @discardableResult
  package func notification(_ title: String, within patience: Span = .seconds(30)) throws -> Notification {
    try eventually(
      "'\(title)' on the phone, not \(notifications.map(\.title))", within: patience,
      find: { notifications.last { $0.title == title } })
  }

  package func expect(showing titles: [String]) throws {
    try eventually("\(titles) on the phone, not \(notifications.map(\.title))") { notifications.map(\.title) == titles }
  }

  package func expect(scheduled titles: [String]) throws {
    try eventually("\(titles) on the server, not \((try? scheduled.map(\.title)) ?? [])") {
      try scheduled.map(\.title) == titles
    }
  }

  /// The command that makes a button's request. It has no login, as the app sends none.
  package func request(of label: String, on notification: Notification) throws -> [String] {
    let action = try notification.actions.first { $0["label"]?.text == label }.required("there is no button \(label)")
    guard action["action"]?.text == "http", action["headers"] == nil, let url = action["url"]?.text else {
      throw Unmet("\(action.json) is not a plain http action")
    }
    let own = ["-X", action["method"]?.text ?? "POST", "--data-raw", action["body"]?.text ?? ""]
    return Ntfy.publisher.pieces(separatedBy: " ") + own + ["\(server)/\(url.lastPathPiece)"]
  }

  package func tap(_ label: String, on notification: Notification) throws {
    try box.run(request(of: label, on: notification).map(\.shellQuoted).joined(separator: " "))
  }

  private static func events(in text: String) -> [Value] {
    text.pieces(separatedBy: "\n").compactMap { try? Value(json: $0.utf8) }
  }
}

extension PhoneApp.Notification {
  fileprivate init(_ event: Value) {
    self.init(
      id: event["sequence_id"]?.text ?? event["id"]?.text ?? "", title: event["title"]?.text ?? "",
      body: event["message"]?.text ?? "", actions: event["actions"]?.list ?? [])
  }
}
