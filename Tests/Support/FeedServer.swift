import PopcueBasics
import PopcueSystem

/// `Tests/Tools/feed-server`, which serves one feed as a test says.
package final class FeedServer {
  /// The part of the feed's address that nobody may be shown.
  package static let secret: String = "private-8f3a1c"

  package let origin: String
  private let box: Sandbox
  private let job: Job

  /// With `usesTLS`, the server's certificate is in `feed.pem`.
  package init(in box: Sandbox, usesTLS: Bool = false) throws {
    self.box = box
    if usesTLS {
      try box.run(
        """
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=feed \
          -addext subjectAltName=IP:127.0.0.1 -out feed.pem -keyout feed.key
        """)
    }
    let job = try box.start("exec $CHECKOUT/Tests/Tools/feed-server \(usesTLS ? "feed.pem feed.key" : "")")
    self.job = job
    origin = try eventually(
      "the feed's server: \(job.errors)", find: { job.output.pieces(separatedBy: "\n")[0].nonEmpty })
  }

  package var url: String { "\(origin)/\(Self.secret)/basic.ics" }
  /// The status of each answer so far.
  package var statuses: [String] { Array(job.output.pieces(separatedBy: "\n").dropFirst()) }

  /// `manner` is one of those that the tool's help lists.
  package func serve(_ text: String, manner: String = "") throws {
    try box.write(text, to: "feed.body")
    try box.write(manner, to: "feed.manner")
  }
}
