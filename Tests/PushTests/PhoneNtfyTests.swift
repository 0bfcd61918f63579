import Glibc
import PopcueBasics
import PopcueBus
import PopcueSystem
import PopcueTestSupport
import Testing

/// The phone, against the real ntfy at its stock limits. `make test-push` runs these, and `make test` does not.
struct PhoneNtfyTests {
  @Test func aTapAnswersAQuestionOnceAndNothingElseOnTheReplyTopicDoes() throws {
    let away = try Away()
    let asking = try away.box.start(
      "popcue ask 'Deploy \"it\"?' $'Line 1\\nLïne 2' --id q --phone --on yes='echo >>ran'")
    let question = try away.phone.notification("Deploy \"it\"?")
    #expect(question.body == "Line 1\nLïne 2")
    #expect(question.labels == ["Yes", "No"])
    let yes = try away.phone.request(of: "Yes", on: question)
    for text in ["yes", "q", question.id, String(yes[yes.count - 2].dropLast()), "{}"] {
      try away.box.run("\(Ntfy.publisher) --data-raw \(text.shellQuoted) \(yes[yes.count - 1])")
    }
    try away.phone.tap("No", on: question)
    #expect(try asking.finish().status == 1)
    try away.box.server.expect(closed: [away.box.server.popup("Deploy \"it\"?")])
    try away.phone.expect(showing: [])
    #expect(try away.box.run("popcue history").output.contains("No on the phone at"))

    let again = try away.box.start(
      "popcue ask 'Deploy \"it\"?' $'Line 1\\nLïne 2' --id q --phone --on yes='echo >>ran'")
    let second = try away.phone.notification("Deploy \"it\"?")
    try away.phone.tap("No", on: question)
    try away.phone.tap("Yes", on: question)
    try away.phone.tap("Yes", on: second)
    try away.phone.tap("Yes", on: second)
    #expect(try again.finish().output == "yes")
    try away.phone.expect(showing: [])
    #expect(try away.box.column("action", of: "history") == ["yes", "no"])
    #expect(try away.box.run("wc -l <ran").output == "1")
    try eventually("popcue-push to leave") { away.box.transportID == nil }
  }

  @Test func ofATapAndAClickAtOnceExactlyOneCounts() throws {
    let away = try Away()
    for round in 1...10 {
      try away.box.run(
        "popcue send Q\(round) --phone --action a=A --action b=B --on a='echo a >>ran' --on b='echo b >>ran'")
      let request = try away.phone.request(of: "A", on: away.phone.notification("Q\(round)"))
      let popup = try away.box.server.popup("Q\(round)")
      try eventually("the taps to be followed") { try away.listed.last == "Q\(round) delivered" }
      let tap = try away.box.start(request.map(\.shellQuoted).joined(separator: " "))
      SystemClock.pause(.milliseconds(4 * round))
      try away.box.server.click("b", on: popup)
      try tap.finish()
    }
    try away.phone.expect(showing: [])
    let answers = try away.box.column("action", of: "history")
    #expect(answers.count == 10)
    try eventually("each command") { away.box.read("ran")?.pieces(separatedBy: "\n").sorted() == answers.sorted() }
    #expect(away.ntfy.refusalCount == 0)
  }

  @Test func aDateArrivesWhileTheServiceIsDownAndItsTapIsReadBeforeItIsShown() throws {
    let away = try Away()
    try away.box.run("popcue in 14s Pills --phone --nag 1m --on done='echo >>ran'; popcue in 14s Plain")
    try away.phone.expect(scheduled: ["Pills"])
    try away.box.killService()
    let pills = try away.phone.notification("Pills", within: .seconds(40))
    try away.phone.tap("Done", on: pills)
    // By then the date is overdue, and the tap is older than what a new stream looks back on anyway.
    SystemClock.pause(.seconds(7))
    try away.box.run("popcue list")
    try away.box.server.expect(shown: ["Plain"])
    try away.phone.expect(showing: [])
    #expect(away.box.read("ran") == "")
    #expect(try away.box.column("from-phone", of: "history").sorted() == ["", "true"])
    #expect(try away.box.column("id", of: "list") == [])
    #expect(away.phone.rung == ["Pills"])
  }

  @Test func comingDatesAreReplacedAndWithdrawnAsTheyChange() throws {
    let away = try Away(after: "2m")
    let start = SystemClock.now
    try away.box.run("popcue every 25h Pills --id p --phone; popcue in 1h Unmarked")
    try away.phone.expect(scheduled: ["Pills", "Pills"])
    #expect(try (away.phone.scheduled[0].date - (start + .hours(25))).magnitude < .seconds(20))
    let steps: KeyValuePairs<String, [String]> = [
      "edit p --title Drops": ["Drops", "Drops"], "skip p": ["Drops"], "pause p": [], "resume p": ["Drops"],
      "done p": [], "in 2h Tea --id t --phone": ["Tea"], "cancel t": [], "in 3h Last --phone": ["Last"],
    ]
    for (command, titles) in steps {
      try away.box.run("popcue \(command)")
      try away.phone.expect(scheduled: titles)
    }
    try away.box.run("popcue phone off")
    #expect(try away.phone.scheduled.isEmpty)
    #expect(try away.box.run("popcue phone --json").json == .object(["paired": false, "messages": [Value]()]))
    #expect(away.phone.rung == [])
  }

  @Test func aRestoreWithdrawsWhatCameSinceAndSendsAgainWhatWasWithdrawn() throws {
    let away = try Away()
    try away.box.run("popcue in 1h Kept --id kept --phone; popcue send Q --phone --action a=A")
    let question = try away.phone.notification("Q")
    try away.phone.expect(scheduled: ["Kept"])
    try away.box.run("popcue backup saved; popcue cancel kept; popcue in 2h Since --phone")
    try away.phone.tap("A", on: question)
    try away.phone.expect(showing: [])
    try away.phone.expect(scheduled: ["Since"])
    try away.box.run("popcue restore saved")
    try away.phone.expect(scheduled: ["Kept"])
    try away.phone.expect(showing: ["Q"])
    #expect(try away.box.column("title", of: "list --delivered").contains("Q"))
  }

  @Test func aLostNetworkAtAnyStepIsNamedAndMadeUpFor() throws {
    let away = try Away()
    away.cutNetwork()
    let asking = try away.box.start("popcue ask Deploy --phone")
    try away.expect(listed: ["Deploy unsent!"])
    #expect(try away.box.attempt("popcue doctor").output.contains("1 not sent, starting with 'Deploy'"))
    #expect(try away.box.attempt("popcue phone test").errors.contains("has not been sent"))
    try away.box.run("popcue cancel phone-test")
    try away.openNetwork()
    let question = try away.phone.notification("Deploy")
    try away.expect(listed: ["Deploy delivered"])

    away.cutNetwork()
    try away.phone.tap("Yes", on: question)
    try away.openNetwork()
    #expect(try asking.finish().status == 0)
    try away.expect(listed: [])

    try away.openNetwork(losingAnswers: true)
    try away.box.run("popcue in 1h Tea --id tea --phone")
    try away.phone.expect(scheduled: ["Tea"])
    try away.expect(listed: ["Tea unsent!"])
    away.cutNetwork()
    try away.box.run("popcue cancel tea")
    try away.expect(listed: ["Tea unwithdrawn!"])
    #expect(try away.box.run("popcue phone off").errors.contains("1 message is still on the server"))
    try away.box.killService()
    try away.openNetwork()
    try away.expect(listed: [])
    #expect(try away.phone.scheduled.isEmpty)
  }

  @Test func theTitleOfARunKeepsItsArgumentsOffTheServer() throws {
    let away = try Away()
    try away.box.run("popcue run --phone -- /bin/true --password hunter2")
    try away.phone.notification("true")
    try away.box.server.popup("/bin/true --password hunter2")
    try away.box.run("popcue apps set popcue phone=on; popcue run -- 'false hunter2' || popcue run --title T -- true")
    try away.phone.expect(showing: ["true", "false", "T"])
    #expect(!away.phone.received.contains("hunter2"))
  }

  @Test func aCalendarsRemindersAreLeftWithTheServerWhileItIsMarked() throws {
    let away = try Away()
    let event = "BEGIN:VEVENT\\nUID:1\\nSUMMARY:Dentist\\nDTSTART:$(date -ud 5hours +%Y%m%dT%H%M00Z)\\nEND:VEVENT"
    try away.box.run("printf \"BEGIN:VCALENDAR\\n\(event)\\nEND:VCALENDAR\\n\" >home.ics")
    try away.box.run("popcue calendar add home.ics --name home --before 10m --phone")
    try away.phone.expect(scheduled: ["Dentist"])
    try away.box.run("popcue calendar set home --no-phone")
    try away.phone.expect(scheduled: [])
  }

  @Test func whatTheServerHasLostIsLeftWithItAgainAndNothingElseIs() throws {
    let away = try Away()
    try away.box.run("popcue in 1h Tea --phone; popcue in 2h Pills --phone")
    try away.expect(listed: ["Tea scheduled", "Pills scheduled"])
    let before = try away.box.run("popcue phone --json").json
    try away.phone.makeServerLose("Tea")
    try away.phone.expect(scheduled: ["Pills"])
    SystemClock.pause(.seconds(2))
    try away.box.run("popcue phone test")
    try away.phone.expect(scheduled: ["Tea", "Pills"])
    try eventually("one message for the test, and one for what was lost") {
      try away.box.run("popcue phone --json").json["sent-today"]?.number == before["sent-today"]?.number.map { $0 + 2 }
    }
  }

  @Test func killsLoseNoTapAndLeaveNothingOnTheServer() throws {
    let away = try Away(flags: "--visitor-request-limit-exempt-hosts 127.0.0.1,127.0.0.2")
    var random = SeededGenerator()
    func strike() throws {
      SystemClock.pause(.milliseconds(random.number(0..<40)))
      if random.oneIn(2), let id = away.box.transportID { kill(id, SIGKILL) } else { try away.box.killService() }
      try away.box.run("popcue list")
    }
    for round in 1...3 {
      try away.box.run("popcue in 1h T\(round) --id t --phone; popcue send Q\(round) --phone --action a=A")
      try strike()
      try away.phone.tap("A", on: away.phone.notification("Q\(round)"))
      try strike()
      try away.box.run("popcue cancel t")
      try strike()
    }
    try away.phone.expect(showing: [])
    try away.phone.expect(scheduled: [])
    #expect(try away.box.column("from-phone", of: "history").count { $0 == "true" } == 3)
  }

  @Test func manyRemindersAndAFrequentOneEarnNoRefusal() throws {
    let away = try Away(flags: "--visitor-message-daily-limit 100")
    try away.box.run(
      "popcue every 1s Tick --phone; for n in {1..80}; do echo \"R$n in ${n}h --phone\"; done >r; popcue sync r")
    try eventually("the pace to hold some back") { try away.listed.contains { $0.hasSuffix("unsent!") } }
    let asking = try away.box.start("popcue ask Deploy --phone")
    try away.phone.tap("Yes", on: away.phone.notification("Deploy"))
    #expect(try asking.finish().status == 0)
    let titles = try away.phone.scheduled.map(\.title).filter { $0 != "Tick" }
    #expect(titles.count > 10 && titles == (1...titles.count).map { "R\($0)" })
    #expect(away.ntfy.refusalCount == 0)
  }
}
