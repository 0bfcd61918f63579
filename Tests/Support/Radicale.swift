import PopcueBasics
import PopcueSystem

/// The real Radicale on loopback, with the one account `me`.
package final class Radicale {
  package static let password: String = "pass wörd"

  package let url: String
  private let box: Sandbox
  private let port: Int
  private var job: Job?

  package init(in box: Sandbox) throws {
    self.box = box
    port = try box.freePort()
    url = "http://127.0.0.1:\(port)"
    try setPassword(Self.password)
    try start()
  }

  /// The command that adds the account, or what is at `path` on the server.
  package func adding(_ path: String = "") -> String {
    "echo '\(Self.password)' | popcue calendar add \(url)\(path) --user me --name dav"
  }

  /// The method of each request so far, in order.
  package var requests: [String] {
    (job?.errors ?? "").matches(of: /\[INFO\] (\w+) request for/).map { String($0.1) }
  }

  package func start() throws {
    let job = try box.start(
      """
      exec radicale --config '' --server-hosts 127.0.0.1:\(port) --storage-filesystem-folder radicale \
        --auth-type htpasswd --auth-htpasswd-filename users --auth-htpasswd-encryption plain --auth-delay 0.01 \
        --logging-level info
      """)
    self.job = job
    try eventually("Radicale to start: \(job.errors)") { job.errors.contains("server ready") }
  }

  package func stop() throws {
    job = nil
    try eventually("Radicale to stop") { try box.attempt("curl -s \(url)").status != 0 }
  }

  package func setPassword(_ password: String) throws {
    try box.write("me:\(password)", to: "users")
  }

  package func makeCalendar(_ title: String) throws {
    let body = """
      <c:mkcalendar xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav">\
      <set><prop><displayname>\(title)</displayname></prop></set></c:mkcalendar>
      """
    try request("MKCALENDAR", title + "/", body: body)
  }

  package func put(_ member: String, at path: String) throws {
    try request("PUT", path, body: ICS.calendar(member))
  }

  @discardableResult
  package func request(_ method: String, _ path: String, body: String = "") throws -> String {
    try box.write(body, to: "body")
    let login = "me:\(Self.password)".shellQuoted
    return try box.run("curl -fsS -u \(login) -X \(method) --data-binary @body \(url)/me/\(path.percentEncoded)").output
  }
}
