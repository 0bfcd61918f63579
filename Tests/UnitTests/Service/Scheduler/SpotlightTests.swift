import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

/// Keeping reminders and questions in sight.
struct SpotlightTests {
  private let hidden = DesktopState(hidesPopups: true)

  private func gnome(version: String = "43.9") throws -> Script {
    try Script(server: "gnome-shell", version: version, capabilities: Script.plainCapabilities + ["sound"])
  }

  @Test(arguments: ["43.9", "48.7"]) func gnomePinsABannerOnlyOnceItHasBeenSeen(version: String) throws {
    let script = try gnome(version: version)
    try script.remind("tea")
    #expect(script.banners == ["tea trial"])
    #expect(script.sent.first?.icon == popcueDesktopID)
    try script.endTrial(of: "tea")
    try script.wait(.seconds(59))
    #expect(script.banners == ["tea pinned"])
    try script.wait(.seconds(1))
    #expect(script.banners == ["tea resting"])
    #expect(script.sent.map(\.prominence) == ["trial", "pinned", "plain", "resting"])
    #expect(script.sent.map(\.carriesSound) == [true, false, false, false])
    #expect(try script.history.map(\.hasExpired) == [false])
    #expect(script.scheduler.nextWake == nil)
    #expect(!script.isWatchingDesktop)
    try script.restart()
    #expect(script.banners == ["tea plain"])
  }

  /// A full-screen app keeps the trial from being drawn, and so from ending.
  @Test func aTrialThatNeverEndsIsNeverPinned() throws {
    let script = try gnome()
    try script.remind("tea")
    try script.wait(.minutes(30))
    #expect(Set(script.sent.map(\.prominence)) == ["trial"])
    #expect(script.sent.count == 31)
    #expect(script.sent.count(where: \.carriesSound) == 1)
  }

  @Test func aTrialThatIsPushedOutIsNotTakenAsSeen() throws {
    let script = try gnome()
    try script.remind("tea")
    try script.wait(.seconds(5))
    for id in ["a", "b", "c"] { try script.add(id) }
    try script.signal(.closed(reason: 1), on: "tea")
    #expect(script.banners.last == "tea trial")
    #expect(!script.sent.contains { $0.prominence == "pinned" })
  }

  @Test func eachReminderGetsItsMinuteTheNewestFirst() throws {
    let script = try gnome()
    try script.remind("old")
    try script.endTrial(of: "old")
    script.forgetEffects()
    try script.remind("new")
    #expect(script.banners.sorted() == ["new trial", "old resting"])
    // GNOME draws nothing after the pin is closed until it is sent another trial.
    #expect(script.sent.filter { $0.prominence == "trial" }.map(\.carriesSound) == [true, true])
    try script.endTrial(of: "new")
    try script.wait(.minutes(1))
    #expect(script.banners.sorted() == ["new resting", "old trial"])
  }

  @Test func whatIsReallyCriticalWaitsBehindNoPin() throws {
    let script = try gnome()
    try script.remind("tea")
    try script.endTrial(of: "tea")
    try script.add("fire") { $0.content.level = .critical }
    #expect(script.banners == ["fire pinned", "tea trial"])
  }

  @Test(arguments: ["quiet", "lock", "presentation"]) func aPinGivesWayAtOnce(to cause: String) throws {
    let script = try gnome()
    try script.remind("tea")
    try script.endTrial(of: "tea")
    if cause == "lock" {
      try script.turn { try $0.lockChanged(to: true) }
    } else {
      try script.changeDesktop(to: DesktopState(hidesPopups: cause == "quiet", isKeptAwake: cause == "presentation"))
    }
    #expect(script.screen.values.map(\.prominence) == [cause == "presentation" ? "trial" : "plain"])
    try script.wait(.minutes(5))
    try script.turn { try $0.lockChanged(to: false) }
    try script.changeDesktop(to: DesktopState())
    #expect(script.banners == ["tea trial"])
  }

  @Test(arguments: ["gnome-shell", "cinnamon"]) func aMinuteWithNobodyThereDoesNotCount(server: String) throws {
    let script = try Script(server: server)
    try script.changeDesktop(to: DesktopState(isAway: true))
    try script.remind("tea")
    try script.wait(.minutes(1))
    #expect(script.banners == [server == "cinnamon" ? "tea plain" : "tea resting"])
    #expect(script.scheduler.nextWake == nil)
    try script.wait(.hours(1))
    try script.changeDesktop(to: DesktopState())
    #expect(script.banners == [server == "cinnamon" ? "tea pinned" : "tea trial"])
  }

  @Test func cinnamonLetsOtherBannersThroughBetweenTwoPins() throws {
    let script = try Script(server: "cinnamon")
    try script.remind("old")
    try script.remind("new")
    #expect(script.banners.sorted() == ["new pinned", "old plain"])
    try script.wait(.seconds(69))
    #expect(script.banners.sorted() == ["new plain", "old plain"])
    try script.wait(.seconds(1))
    #expect(script.banners.sorted() == ["new plain", "old pinned"])
  }

  @Test func aQuestionIsKeptInSightAndANagAnew() throws {
    let script = try Script(server: "cinnamon")
    try script.add("sure") { $0.isQuestion = true }
    #expect(script.banners == ["sure pinned"])
    try script.respond("dismiss", to: "sure")
    try script.remind("pills") { $0.schedule.nag = .minutes(5) }
    try script.wait(.minutes(4))
    #expect(script.banners == ["pills plain"])
    try script.wait(.minutes(1))
    #expect(script.banners == ["pills pinned"])
  }

  @Test(arguments: ["temporary", "passive", "sent", "app"]) func someAreLeftToTheServer(kind: String) throws {
    let script = try Script(server: "cinnamon")
    try script.turn { try $0.configure(Key.defaultApp, authorization: .authorized) }
    if kind == "temporary" { try script.configure { $0.style = .temporary } }
    try script.remind("tea") { request in
      if kind == "passive" { request.content.level = .passive }
      if kind == "sent" { request.schedule.trigger = .now }
      request.needsAuthorization = kind == "app"
    }
    try script.wait(.minutes(2))
    #expect(script.sent.map { $0.hint("urgency") } == [kind == "passive" ? "0" : "1"])
    #expect(!script.effects.contains { $0.startsWatching })
  }

  @Test func pinningNeitherPutsOffAnExpiryNorComesTooLate() throws {
    let script = try gnome()
    try script.remind("tea") { ($0.content.expiry, $0.schedule.lateLimit) = (.seconds(20), .seconds(2)) }
    try script.endTrial(of: "tea")
    try script.wait(.seconds(15))
    #expect(script.banners == ["tea pinned"])
    try script.wait(.seconds(1))
    #expect(script.banners == [])
  }

  @Test(arguments: ["Xfce Notify Daemon", "SwayNotificationCenter", "cinnamon", "gnome-shell", "lxqt-notificationd"])
  func whatDoNotDisturbHidAlertsWhenItEnds(server: String) throws {
    let script = try Script(server: server)
    try script.changeDesktop(to: hidden)
    try script.remind("tea")
    try script.add("plain")
    try script.wait(.hours(1))
    #expect(!script.sent.contains { $0.prominence == "pinned" })
    #expect(script.scheduler.nextWake == nil)
    script.forgetEffects()
    try script.changeDesktop(to: DesktopState())
    try script.wait(.seconds(1))
    #expect(Set(script.sent.map(\.summary)) == ["tea"])
    #expect(script.sent.first?.replaces == nil)
    #expect(script.sent.first?.body == "Was due 00:00")
    #expect(script.sounds.count == 1)
  }

  @Test func aReminderThatWasAnsweredMeanwhileEndsTheWatch() throws {
    let script = try Script(server: "Xfce Notify Daemon")
    try script.changeDesktop(to: hidden)
    try script.remind("tea")
    #expect(script.isWatchingDesktop)
    try script.respond("done", to: "tea")
    #expect(!script.isWatchingDesktop)
  }

  @Test func mateIsGivenATimeoutAndAskedAgain() throws {
    let script = try Script(server: nil)
    try script.startServer("Notification Daemon", vendor: "MATE")
    try script.remind("tea")
    try script.wait(.seconds(20))
    #expect(script.sent.map(\.timeout) == [.max, .max, .max])
    #expect(script.sent.map(\.replaces) == [nil, 1, 1])
    // Later versions say so when a full-screen app has kept a popup from being drawn.
    try script.signal(.closed(reason: 4), on: "tea")
    try script.wait(.seconds(10))
    #expect(script.visible == ["tea"])
    #expect(try script.history.map(\.hasExpired) == [false])
  }

  @Test func aLockedGnomeIsStillHeard() throws {
    let script = try gnome()
    try script.turn { try $0.lockChanged(to: true) }
    try script.remind("tea")
    #expect(script.sounds.count == 1)
    #expect(script.sent.map(\.prominence) == ["plain"])
  }
}

extension Script {
  /// What is open, oldest first.
  fileprivate var banners: [String] { screen.sorted { $0.key < $1.key }.map { "\($1.summary) \($1.prominence)" } }

  /// As GNOME does once a person has seen the banner for four seconds.
  fileprivate func endTrial(of summary: String) throws {
    try wait(.seconds(4))
    try signal(.closed(reason: 1), on: summary)
  }
}

extension Popup {
  fileprivate var prominence: String {
    ["2": "pinned", "0": "resting"][hint("urgency")] ?? (hint("transient") == nil ? "plain" : "trial")
  }
}
