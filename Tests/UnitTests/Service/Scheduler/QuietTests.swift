import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueScheduler
import PopcueTime
import Testing

struct QuietTests {
  let script: Script

  /// It starts at midnight, within the quiet hours.
  init() throws {
    script = try Script()
    try script.turn { try $0.setQuiet(.with { $0.ranges = try [QuietHours.Daily](spelling: "22:00-7:00") ?? [] }) }
  }

  @Test func whatComesIsListedAndOnePopupTellsOfIt() throws {
    let receipt = try script.add("mail") { $0.content.sound = Sound() }
    #expect(receipt.status == .suppressed)
    #expect(receipt.cause?.code == .quietHours)
    try script.add("chat") { $0.key.app = "other" }
    try script.add("secret") { $0.key.app = "private" }
    try script.configure("private") { $0.previews = .never }
    try script.add("read")
    try script.respond("default", to: "read")
    try script.addReminders(7, in: .hours(1))
    try script.sleep(.hours(2))
    try script.restart(bootID: "another")
    #expect(try script.delivered.count == 10)
    try script.wait(.hours(5) - .seconds(1))
    #expect(script.sent.isEmpty)
    #expect(script.sounds.isEmpty)
    try script.wait(.minutes(1))
    #expect(script.sent.map(\.summary) == ["10 notifications came during quiet hours"])
    #expect(script.sent.first?.body == "chat\nmail\n0\n1\n2\nand 5 more")
    try script.click("default", on: script.visible[0])
    #expect(script.visible.count == 10)
  }

  @Test func theSummaryHidesWhatAnAppHides() throws {
    try script.configure("private") { $0.previews = .never }
    try script.add("secret") { $0.key.app = "private" }
    try script.turn { try $0.setQuiet(QuietHours()) }
    #expect(script.sent.map(\.body) == ["private"])
  }

  @Test(arguments: [false, true]) func unansweredPopupsWaitOutARestart(ofServer: Bool) throws {
    try script.wait(.hours(21))
    try script.remind("pills")
    for id in ["older", "newer"] {
      try script.add(id) { request in
        request.content.thread = "chat"
        request.offer("ok")
      }
    }
    try script.wait(.hours(2))
    script.forgetEffects()
    try ofServer ? script.startServer() : script.restart()
    try script.wait(.hours(7))
    #expect(script.sent.isEmpty)
    try script.wait(.hours(1))
    #expect(script.visible.sorted() == ["newer", "pills"])
    #expect(script.sounds.isEmpty)
  }

  @Test func aNoticeOfAFaultShows() throws {
    try script.turn { $0.tell(.storeReplaced(pendingCount: 0)) }
    #expect(script.visible == ["Popcue's data was changed from outside"])
  }

  @Test func whatIsUrgentAndAllowedOrAsksStillShows() throws {
    try script.configure("strict") { settings in
      settings.critical = false
      settings.timeSensitive = false
    }
    for app in [Key.defaultApp, "strict"] {
      for level in [InterruptionLevel.critical, .timeSensitive] {
        try script.add("\(app) \(level.rawValue)") { request in
          request.key.app = app
          request.content.level = level
        }
      }
    }
    try script.add("question") { $0.isQuestion = true }
    #expect(script.visible == ["popcue critical", "popcue time-sensitive", "question"])
  }

  @Test func nagsRest() throws {
    try script.wait(.hours(21) + .minutes(58))
    try script.add("pills") { $0.schedule.nag = .minutes(5) }
    try script.respond("dismiss", to: "pills")
    try script.wait(.hours(9))
    #expect(script.sent.count == 1)
    try script.wait(.minutes(8))
    #expect(script.sent.map(\.summary) == ["pills", "pills"])
  }

  @Test func whatWaitedForAServerIsHeldBackToo() throws {
    try script.wait(.hours(21))
    try script.stopServer()
    try script.add("early")
    try script.wait(.hours(2))
    try script.startServer()
    #expect(script.sent.isEmpty)
    #expect(try script.outcomes == ["suppressed"])
  }

  @Test func updatesAndTagsCountOnceAndWhatIsTransientNotAtAll() throws {
    for step in 1...3 {
      try script.add("copy") { $0.content.progress = step }
      try script.add("volume \(step)") { $0.content.hints = [Hint(.string, "x-dunst-stack-tag", "volume")] }
    }
    try script.add("blink") { $0.content.isTransient = true }
    try script.wait(.hours(8))
    #expect(script.sent.map(\.body) == ["copy\nvolume 3"])
  }

  @Test func aSpellKeepsItsLengthWhenTheClockIsSet() throws {
    var hours = QuietHours()
    hours.until = Script.start + .hours(1)
    hours.isElapsed = true
    try script.turn { try $0.setQuiet(hours) }
    try script.add("mail")
    try script.setClock(by: .hours(5))
    try script.wait(.minutes(59))
    #expect(script.sent.isEmpty)
    try script.wait(.minutes(2))
    #expect(script.sent.count == 1)
  }

  @Test func dailyHoursFollowTheZoneAndClockChanges() throws {
    try script.add("mail")
    try script.move(to: "Asia/Tokyo")
    #expect(script.sent.count == 1)
    let berlin = try Zone(named: "Europe/Berlin")
    var hours = try QuietHours.with { $0.ranges = try [QuietHours.Daily](spelling: "10pm to 7am") ?? [] }
    let eve = try Moment(spelling: "2027-03-27 23:00", now: Script.start, zone: berlin).instant(in: berlin)
    #expect(hours.end(ofQuietAt: eve, in: berlin) == eve + .hours(7))
    hours.until = eve
    #expect(hours.end(ofQuietAt: eve - .hours(3), in: berlin) == eve + .hours(7))
  }

  @Test(arguments: [
    ("22:00-7:00", "22:00-07:00"), ("22-7", "22:00-07:00"), ("10pm–7am", "22:00-07:00"), ("22h-7h", "22:00-07:00"),
    ("from 22:30 to 6", "22:30-06:00"), ("13:00 - 14:00", "13:00-14:00"), ("1-3pm", "13:00-15:00"),
    ("23:00-24:00", "23:00-00:00"), ("midnight to 8", "00:00-08:00"), ("10pm-7", "22:00-07:00"),
    ("between 9pm and 6am", "21:00-06:00"), ("1h", nil), ("15:00", nil),
  ]) func rangesAreRead(spelling: String, range: String?) throws {
    #expect(try [QuietHours.Daily](spelling: spelling)?.spelling() == range)
  }
}
