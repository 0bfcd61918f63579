import PopcueBasics
import PopcueSystem
import PopcueTestSupport

/// A session with `popcue-push`, and a scripted ntfy server.
final class Remote {
  let box: Session
  let url: String
  private let job: Job

  init(with programs: [String] = [], overTLS: Bool = false) throws {
    box = try Session(with: ["popcue-push"] + programs)
    try box.write("#!/bin/sh\necho \"$1\" >>~/opened", to: box.bin + "/xdg-open", isExecutable: true)
    if overTLS {
      try box.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
          + "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem")
    }
    let job = try box.start("exec $CHECKOUT/Tests/Tools/push-server \(overTLS ? "ca.pem key.pem" : "")")
    self.job = job
    url = try eventually("the server: \(job.errors)", find: { job.output.nonEmpty })
    box.environment["SERVER"] = url
  }

  /// One that follows the topic `jobs`.
  static func subscribed(_ options: String = "") throws -> Remote {
    let remote = try Remote()
    try remote.box.run("popcue subscribe $SERVER/jobs \(options)")
    return remote
  }

  var server: ScriptedServer { get throws { try box.server } }
  var requests: [String] { Array(job.output.pieces(separatedBy: "\n").dropFirst()) }
  var history: [Value] { get throws { try box.run("popcue history --json").json.list ?? [] } }

  /// `$SERVER` in a message stands for the server's URL.
  func publish(_ messages: String..., to topic: String = "jobs") throws {
    try post(messages.joined(separator: "\n").replacing("$SERVER", with: url), to: topic)
  }

  func order(_ command: String, _ body: String = "", on topic: String = "jobs") throws {
    try post(body, to: "do/\(topic)/\(command)")
  }

  /// Encrypts a payload for a subscription that `popcue register` printed.
  func seal(_ payload: String, for subscription: Value, keys: Value? = nil, cutTo count: Int? = nil) throws {
    let fields = Value.object(["keys": keys ?? subscription["keys"], "payload": payload, "cut": count])
    try order("seal", fields.json, on: Self.topic(of: subscription))
  }

  static func topic(of subscription: Value) -> String {
    subscription["endpoint"]?.text?.lastPathPiece.pieces(separatedBy: "?")[0] ?? ""
  }

  /// Waits until history gives a reason with these words in it, and returns that entry.
  @discardableResult
  func refusal(_ words: String) throws -> Value {
    var reasons: [String] = []
    return try eventually(
      "'\(words)' among \(reasons)",
      find: {
        let entries = try history
        reasons = entries.prefix(10).compactMap { $0["reason"]?.text }
        return entries.first { $0["reason"]?.text?.contains(words) == true }
      })
  }

  func expectState(_ state: String) throws {
    try eventually("the state \(state)") { try box.column("state", of: "subscriptions") == [state] }
  }

  /// A later message arrives, and neither process has ever grown large.
  func expectStreamGoesOn() throws {
    try publish(#"{"title": "Afterwards"}"#)
    try eventually("a later message") { try box.column("title", of: "history --limit 5").contains("Afterwards") }
    // A sanitizer's own memory would be counted too.
    guard !Environment.all.keys.contains(where: { $0.hasSuffix("SAN_OPTIONS") }) else { return }
    for id in [box.serviceID, box.transportID] {
      let peak = try box.run("grep VmHWM /proc/\(id ?? 0)/status | tr -dc 0-9").output
      guard Int(peak) ?? .max < 64 << 10 else { throw Unmet("a process has used \(peak) kB") }
    }
  }

  private func post(_ body: String, to path: String) throws {
    try box.write(body, to: "body")
    try box.run("curl -fsS \(url.hasPrefix("https") ? "--cacert ca.pem" : "") --data-binary @body $SERVER/\(path)")
  }
}
