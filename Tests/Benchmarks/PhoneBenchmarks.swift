import PopcueBasics
import PopcueSystem
import PopcueTestSupport

/// From a tap's request to the end of `ask`, with the time that ntfy's own client takes to run a command as the rival.
func measurePhone() throws {
  let box = try Session(with: ["popcue-push"])
  let ntfy = try Ntfy(in: box)
  try box.run("popcue every 'day 8:00' Pills --phone")
  row(
    "Service waiting, with a marked reminder and no phone",
    box.costOfWaiting() + ", \(box.transportID == nil ? "no" : "a") `popcue-push`")

  let url = try box.run("popcue phone pair \(ntfy.url) --after 0 --json").json["url"]?.text ?? ""
  let phone = try PhoneApp(subscribingTo: url, on: ntfy, in: box)
  try box.run("mkfifo ended")
  // Both rivals end by writing to one pipe, from a shell.
  let ended = try OpenFile(updating: box.home + "/ended")
  let rival = try box.start("exec \(Ntfy.program) subscribe -c ntfy/empty.yml \(ntfy.url)/theirs 'echo >ended'")
  func timeToEnd(of request: [String]) throws -> Span {
    var launch = Launch(request)
    launch.isDetached = false
    let start = SystemClock.uptime
    let child = try launch.start()
    guard !awaitReadiness(reading: [ended.descriptor], timeout: .seconds(30)).isEmpty else {
      throw Unmet("nothing ended")
    }
    let span = SystemClock.uptime - start
    _ = try (ended.read(), child.wait())
    return span
  }

  let samples = try inTurn([true, false], rounds: 15) { isOurs, round in
    let asking = try isOurs ? box.start("popcue ask Q\(round) --phone; echo >ended") : nil
    let request =
      try isOurs
      ? phone.request(of: "Yes", on: phone.notification("Q\(round)"))
      : Ntfy.publisher.pieces(separatedBy: " ") + ["--data-raw", "token", ntfy.url + "/theirs"]
    // The time that a quick person takes to tap.
    SystemClock.pause(.seconds(1))
    return try withExtendedLifetime((asking, rival)) { try timeToEnd(of: request) }
  }
  let (ours, theirs) = (samples[0].median, samples[1].median)
  row(
    "From a tap's request to the end of `ask`",
    "\(ours.inMilliseconds): \(ours.ratio(to: theirs)) the \(theirs.inMilliseconds) of `ntfy subscribe` running a command"
  )
  try eventually("popcue-push to leave") { box.transportID == nil }
  row("Service waiting, paired, with three dates on the server", box.costOfWaiting())
}
