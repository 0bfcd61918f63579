import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// Feeds, from a scripted server.
struct FeedTests {
  let box: Session
  let calendar = ICS.calendar("X-WR-CALNAME:Team", ICS.event("Kept", in: .hours(2)))

  init() throws {
    box = try Session(with: ["popcue-calendar"])
  }

  @Test func webcalIsReadOverTLSAndItsAddressStaysSecret() throws {
    let server = try FeedServer(in: box, usesTLS: true)
    try server.serve(calendar, manner: "gzip")
    let adding = "echo \(server.url.replacing("https:", with: "webcal:")) | popcue calendar add -"
    let refusal = try box.attempt(adding).errors
    #expect(refusal.contains("certificate is not trusted"))
    try box.run(adding + " --ca-file feed.pem")
    #expect(try box.column("name", of: "calendar list") == ["Team"])
    try server.serve(calendar, manner: "status 500")
    let shown = try box.attempt(
      """
      exec 2>&1; popcue calendar refresh; popcue export; popcue list --json; cat \(box.dataFolder)/service.log
      for command in 'calendar list' doctor agenda history; do popcue $command; popcue $command --json; done
      gdbus call -e -d org.popcue.Scheduler1 -o /org/popcue/Scheduler1 -m org.popcue.Scheduler1.ListCalendars {}
      """
    ).output
    #expect(shown.contains("127.0.0.1"))
    #expect(!(refusal + shown).contains(FeedServer.secret))
  }

  @Test(arguments: [
    ("<html>Sign in</html>", "", "such as a login page"), ("BEGIN:VCALENDAR\r\nBEGIN:VEV", "", "cut off"),
    ("", "", "it is empty"),
    (ICS.calendar(), "", "no events in it"), ("BEGIN:", "drop", "closed the connection"),
    ("", "status 401", "status 401"),
    ("", "redirect http://localhost:9/moved", "a redirect to another origin, http://localhost:9, was refused"),
    ("", "redirect file:///etc/passwd", "was refused"), ("", "status 404", "status 404"),
  ])
  func aBadAnswerHasAClearErrorAndRemovesNothing(body: String, manner: String, cause: String) throws {
    let server = try FeedServer(in: box)
    try server.serve(calendar)
    try box.run("popcue calendar add \(server.url)")
    try server.serve(body, manner: manner)
    let outcome = try box.attempt("popcue calendar refresh")
    #expect(outcome.status == 5)
    #expect(outcome.errors.contains(cause))
    #expect(try box.column("title", of: "list") == ["Kept"])
    guard body != ICS.calendar() else { return }
    #expect(try box.attempt("popcue calendar add \(server.origin)/other").errors.contains(cause))
    #expect(try box.column("name", of: "calendar list") == ["Team"])
  }

  @Test func anUnchangedFeedIsNotSentAgainAndARewrittenOneWritesNoRequest() throws {
    let server = try FeedServer(in: box)
    let answered = ICS.event("Answered", in: .minutes(5))
    let kept = ICS.event("Kept", in: .hours(2))
    try server.serve(ICS.calendar(answered, kept))
    try box.run("popcue calendar add \(server.url); popcue calendar refresh")
    #expect(server.statuses == ["200", "304"])
    try box.server.click("ok", on: box.server.popup("Answered"))
    let rows = "sqlite3 \(box.dataFolder)/store.sqlite \"SELECT rowid, hex(record) FROM pending WHERE slot = 'main'\""
    let before = try box.run(rows).output
    let rewritten = ICS.calendar(kept, answered).replacing("DTSTAMP:2026", with: "SEQUENCE:7\r\nDTSTAMP:2027")
    for text in [rewritten, rewritten.replacing("UID:", with: "UID:new-")] {
      try server.serve(text)
      try box.run("popcue calendar refresh")
      #expect(try box.run(rows).output == before)
    }
    #expect(try box.column("title", of: "history") == ["Answered"])
  }

  @Test(arguments: ["basic", "digest"]) func aFeedMayNeedALogin(manner: String) throws {
    let server = try FeedServer(in: box)
    try server.serve(calendar, manner: manner)
    #expect(try box.attempt("popcue calendar add \(server.url)").errors.contains("Log in with --user"))
    try box.run("printf '%s\\n' \(server.url) secret | popcue calendar add - --user me")
    #expect(try box.column("title", of: "list") == ["Kept"])
  }

  @Test func aRedirectOnTheSameServerIsFollowed() throws {
    let server = try FeedServer(in: box)
    try server.serve(calendar, manner: "redirect /moved")
    #expect(try box.column("title", of: "agenda \(server.url) --until 2d") == ["Kept"])
  }

  @Test func aPasswordIsNotSentInTheClear() throws {
    let outcome = try box.attempt("echo secret | popcue calendar add http://dav.invalid --user me")
    #expect(outcome.errors.contains("without https"))
  }

  @Test func aServerThatHangsHoldsUpNothingElse() throws {
    let server = try FeedServer(in: box)
    try server.serve(calendar)
    try box.run("popcue calendar add \(server.url)")
    try server.serve(calendar, manner: "hang")
    let refresh = try box.start("popcue calendar refresh")
    try box.write(ICS.calendar(ICS.event("Now", in: .minutes(1))), to: "own.ics")
    try box.run("popcue calendar add own.ics; popcue calendar remove Team", within: .seconds(20))
    try box.server.popup("Now")
    _ = try refresh.finish(within: .seconds(10))
    #expect(try box.column("name", of: "calendar list") == ["own"])
  }

  @Test func remindersGoOnFromTheCopyAndADayOfFailuresGetsOnePopup() throws {
    let server = try FeedServer(in: box)
    let start = SystemClock.now + .days(40)
    try server.serve(ICS.calendar("X-WR-CALNAME:Team", ICS.event("Distant", at: start)))
    try box.run("popcue calendar add \(server.url)")
    #expect(try box.column("title", of: "list") == [])
    try server.serve("", manner: "status 503")
    try box.attempt("popcue calendar refresh")
    try box.stopService()
    try box.setClock(to: "10 days")
    try box.attempt("popcue calendar refresh; popcue calendar refresh; popcue calendar refresh")
    #expect(try box.column("title", of: "list") == ["Distant"])
    #expect(try box.column("title", of: "history") == ["The calendar “Team” has been unreadable for a day"])
  }
}
