import Glibc
import PopcueBasics
import PopcueSystem
import PopcueTestSupport

/// A session that is paired with a phone through the real ntfy, over a network that can be cut.
final class Away {
  let box: Session
  let ntfy: Ntfy
  let phone: PhoneApp
  private let network: Network

  /// Forwards a port to the server.
  private final class Network {
    let port: Int
    private let box: Sandbox
    private let target: Int
    private var job: Job?

    init(to target: Int, in box: Sandbox) throws {
      self.box = box
      self.target = target
      port = try box.freePort()
    }

    func open(losingAnswers: Bool = false) throws {
      job = nil
      let direction = losingAnswers ? "-u -T 1" : ""
      job = try box.start(
        "socat \(direction) TCP-LISTEN:\(port),bind=127.0.0.1,reuseaddr,fork TCP:127.0.0.1:\(target); true")
      try eventually("the network") { try box.attempt(": </dev/tcp/127.0.0.1/\(port)").status == 0 }
    }

    func cut() { job = nil }
  }

  init(after wait: String = "0", flags: String = "") throws {
    box = try Session(with: ["popcue-push", "popcue-calendar"])
    ntfy = try Ntfy(in: box, flags: flags)
    network = try Network(to: ntfy.port, in: box)
    try network.open()
    let status = try box.run("popcue phone pair http://127.0.0.1:\(network.port) --after \(wait) --json").json
    phone = try PhoneApp(subscribingTo: status["url"]?.text ?? "", on: ntfy, in: box)
  }

  func cutNetwork() { network.cut() }

  /// With `losingAnswers`, the server gets each request and nothing comes back.
  func openNetwork(losingAnswers: Bool = false) throws { try network.open(losingAnswers: losingAnswers) }

  /// Each message that `popcue phone` lists, as its title and its state.
  var listed: [String] {
    get throws {
      try (box.run("popcue phone --json").json["messages"]?.list ?? []).map {
        "\($0["title"]?.text ?? "") \($0["state"]?.text ?? "")" + ($0["reason"] == nil ? "" : "!")
      }
    }
  }

  /// A `!` after a state says that a reason is given.
  func expect(listed states: [String]) throws {
    try eventually("\(states), not \((try? listed) ?? [])") { try listed == states }
  }
}
