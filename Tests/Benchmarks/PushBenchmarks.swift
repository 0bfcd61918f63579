import PopcueBasics
import PopcueSystem
import PopcueTestSupport

/// Against the real ntfy, with its own client as the rival.
func measurePush() throws {
  let box = try Session(with: ["popcue-push"])
  let ntfy = try Ntfy(in: box)
  func megabytes(of id: Int32?) throws -> String {
    let figures = try ["VmRSS", "RssAnon", "VmHWM"].map { name in
      let kilobytes = try box.run("grep \(name) /proc/\(id ?? 0)/status | tr -dc 0-9").output
      return try Int(kilobytes).required("no \(name)").kilobytesInMegabytes
    }
    return "\(figures[0]) resident (\(figures[1]) its own, \(figures[2]) at most)"
  }
  func publish(to topic: String) throws -> Span {
    try box.timeToPopup(
      Ntfy.publisher.pieces(separatedBy: " ") + ["-H", "Title: T", "-d", "Body", "\(ntfy.url)/\(topic)"])
  }

  try box.run("popcue subscribe \(ntfy.url)/ours")
  let rival = try box.start(
    #"exec \#(Ntfy.program) subscribe -c ntfy/empty.yml \#(ntfy.url)/theirs 'notify-send "$t" "$m"'"#)
  SystemClock.pause(.seconds(1))
  var ours: [Span] = []
  var theirs: [Span] = []
  for _ in 0..<100 {
    ours.append(try publish(to: "ours"))
    // Within the pace of one app's popups.
    SystemClock.pause(.milliseconds(250))
    theirs.append(try publish(to: "theirs"))
    SystemClock.pause(.milliseconds(250))
  }
  let ratio = (ours.median.seconds / theirs.median.seconds).twoPlaces
  row(
    "Publishing with `curl` to `Notify`",
    "\(ours.median.inMilliseconds): \(ratio) of \(theirs.median.inMilliseconds) by `ntfy subscribe` and `notify-send`")
  row(
    "`popcue-push` after those",
    try "\(megabytes(of: box.transportID)); `ntfy subscribe` has \(megabytes(of: rival.id))")

  row("Service waiting, subscribed, a keepalive every 5 s", box.costOfWaiting())

  try box.run(
    """
    popcue unsubscribe --all
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem
    cat /etc/ssl/certs/ca-certificates.crt ca.pem >all.pem
    """)
  let secure = try box.start("exec $CHECKOUT/Tests/Tools/push-server ca.pem key.pem")
  let url = try eventually("the server: \(secure.errors)", find: { secure.output.nonEmpty })
  try box.run("popcue subscribe \(url)/ours --ca-file all.pem")
  _ = try box.timeToPopup(["curl", "-fs", "--cacert", box.home + "/ca.pem", "-d", #"{"title": "T"}"#, url + "/ours"])
  row("`popcue-push` over TLS, with the system's certificates loaded", try megabytes(of: box.transportID))
}
