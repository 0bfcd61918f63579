import PopcueBasics
import PopcueSystem

/// The real ntfy on loopback, as `Tests/Tools/push-peers` installs it.
package final class Ntfy {
  package static let program: String = Checkout.root + "/.build/peers/ntfy/bin/ntfy"
  /// It has pywebpush.
  package static let python: String = Checkout.root + "/.build/peers/python/bin/python3"

  /// Stands for all the world's publishers, and so has no limit.
  package static let publisher: String = "curl -fsS --interface 127.0.0.2"

  package let port: Int
  private let job: Job

  /// Every limit is ntfy's own, but for what comes from ``publisher``.
  package init(in box: Sandbox, flags: String = "") throws {
    guard Files.exists(Self.program) else { throw Unmet("ntfy is missing. 'make test-push' installs it.") }
    let port = try box.freePort()
    self.port = port
    // Without an address it would listen on every interface, and without a file it would read the machine's.
    let job = try box.start(
      """
      mkdir -p ntfy/files; cd ntfy; : >empty.yml
      exec \(Self.program) serve -c empty.yml --listen-http 127.0.0.1:\(port) --base-url http://127.0.0.1:\(port) \
        --cache-file cache.db --attachment-cache-dir files --auth-file auth.db --keepalive-interval 5s \
        --web-root disable --log-level debug --visitor-request-limit-exempt-hosts 127.0.0.2 \(flags)
      """)
    self.job = job
    try eventually("ntfy to start: \(job.errors)") { try box.attempt("\(Self.publisher) \(url)/v1/health").status == 0 }
  }

  /// How many requests it has refused for being over a limit.
  package var refusalCount: Int { job.errors.pieces(separatedBy: "\n").count { $0.contains("HTTP 429") } }
  package var url: String { "http://127.0.0.1:\(port)" }
}

extension Sandbox {
  package func freePort() throws -> Int {
    let script = "import socket; s = socket.socket(); s.bind(('127.0.0.1', 0)); print(s.getsockname()[1])"
    return try Int(run("python3 -c \(script.shellQuoted)").output).required("no port is free")
  }

  /// The process of `popcue-push` that the service has started.
  package var transportID: Int32? {
    let ids = Files.names(in: "/proc").compactMap { Int32($0) }
    let parent = "\(serviceID ?? -1)"
    return ids.first { id in
      guard let fields = read("/proc/\(id)/stat")?.pieces(separatedBy: " "), fields.count > 3 else { return false }
      return fields[1] == "(popcue-push)" && fields[2] != "Z" && fields[3] == parent
    }
  }
}
