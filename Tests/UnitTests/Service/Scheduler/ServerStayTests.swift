import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import Testing

/// How long popups stay on particular servers, and what their going is taken to mean.
struct ServerStayTests {
  private static let budgie = "Budgie Notification Server"

  // MARK: Cinnamon

  @Test(arguments: [(0, "dismiss"), (2, "shown")]) func onCinnamonOnlyTheXDismisses(reason: Int, outcome: String) throws
  {
    let script = try Script(server: "cinnamon")
    try script.add("x")
    #expect(script.sent[0].hint("resident") == "true")
    try script.signal(.closed(reason: reason), on: "x")
    #expect(try script.outcomes == [outcome])
  }

  @Test func roomIsMadeAmongAllAppsAndWhatMattersComesBack() throws {
    let script = try Script(server: "cinnamon")
    try script.add("question") {
      $0.isQuestion = true
      $0.offer("ok")
    }
    try script.add("first") { $0.offer("ok") }
    try script.add("plain")
    for number in 1...9 {
      try script.add("\(number)") {
        $0.key.app = "app\(number)"
        $0.offer("ok")
      }
    }
    #expect(script.visible == ["question"] + (1...9).map(String.init))
    try script.signal(.actionInvoked(key: "ok"), on: "5")
    #expect(script.visible.suffix(2) == ["9", "first"])
    #expect(try script.history.filter(\.hasExpired).map(\.title) == ["plain"])
  }

  @Test func aPopupWithSomethingThatMattersBehindItIsNotTheFirstToGo() throws {
    let script = try Script(server: "cinnamon")
    try script.add("folded") {
      $0.content.thread = "thread"
      $0.offer("ok")
    }
    try script.add("head") { $0.content.thread = "thread" }
    for number in 1...10 { try script.add("\(number)") }
    #expect(script.visible.prefix(2) == ["head", "2"])
  }

  // MARK: Budgie

  @Test func aPopupThatShouldStayIsRenewedSilentlyAndWithoutAWrite() throws {
    let script = try Script(server: Self.budgie)
    try script.add("x") {
      $0.content.expiry = .zero
      $0.content.sound = Sound()
    }
    let changeCount = script.store.changeCount
    try script.wait(.seconds(35))
    #expect(script.sent.map(\.replaces) == [nil, 1, 1, 1])
    #expect(script.sent.allSatisfy { $0.timeout == 12_000 })
    #expect(script.sounds.count == 1)
    #expect(script.store.changeCount == changeCount)
    try script.click("default", on: "x")
    #expect(script.scheduler.nextWake == nil)
  }

  @Test func aPopupIsShownAnewBeforeItsRenewalsAddUp() throws {
    let script = try Script(server: Self.budgie)
    try script.add("x") { $0.content.expiry = .zero }
    try script.wait(.minutes(20))
    #expect(script.sent.count { $0.replaces == nil } == 2)
    #expect(script.visible == ["x"])
  }

  @Test(arguments: [2, 25]) func budgieKeepsToAnExpiryOutsideItsBounds(seconds: Int) throws {
    let script = try Script(server: Self.budgie)
    try script.add("x") { $0.content.expiry = .seconds(seconds) }
    try script.wait(.seconds(seconds) - .milliseconds(1))
    #expect(script.visible == ["x"])
    try script.wait(.milliseconds(1))
    #expect(script.visible.isEmpty)
    #expect(try script.history.map(\.hasExpired) == [true])
  }

  @Test func eachThatBudgieTurnsAwayIsTriedThreeMoreTimes() throws {
    let script = try Script(server: Self.budgie)
    for name in ["first", "second"] {
      try script.add(name) { $0.content.expiry = .zero }
      for _ in 0..<4 {
        try script.signal(.closed(reason: 1), on: name)
        try script.wait(.seconds(10))
      }
      #expect(script.visible.isEmpty)
      #expect(script.scheduler.nextWake == nil)
      try script.respond("default", to: name)
    }
  }

  @Test(arguments: [budgie, "gnome-shell"]) func whatIsEvictedStillExpiresOnTime(server: String) throws {
    let script = try Script(server: server)
    try script.turn { try $0.lockChanged(to: true) }
    try script.add("x") {
      $0.content.expiry = .seconds(20)
      $0.isAwaited = true
    }
    try script.signal(.closed(reason: 1), popup: 1)
    try script.wait(.seconds(19))
    #expect(try script.history.map(\.hasExpired) == [false])
    try script.wait(.seconds(1))
    #expect(try script.history.map(\.hasExpired) == [true])
  }

  @Test func whatLapsesWhileLockedIsBackOnUnlocking() throws {
    let script = try Script(server: Self.budgie)
    try script.configure { $0.previews = .always }
    try script.add("x") { $0.content.expiry = .zero }
    try script.turn { try $0.lockChanged(to: true) }
    #expect(script.scheduler.nextWake == nil)
    try script.signal(.closed(reason: 1), on: "x")
    #expect(try !script.scheduler.isIdle(at: script.clock.wall))
    try script.turn { try $0.lockChanged(to: false) }
    #expect(script.visible == ["x"])
  }

  @Test func aFourthThatMattersIsGivenRoomOnBudgie() throws {
    let script = try Script(server: Self.budgie)
    for name in ["a", "b", "c", "d"] { try script.add(name) { $0.content.expiry = .zero } }
    #expect(script.visible == ["b", "c", "d"])
    try script.click("default", on: "c")
    #expect(script.visible == ["b", "d", "a"])
  }

  @Test func moreJobsThanFitDoNotPushEachOtherOut() throws {
    let script = try Script(server: Self.budgie)
    for value in [10, 20, 30] {
      for name in ["a", "b", "c", "d"] { try script.add(name) { $0.content.progress = value } }
    }
    #expect(script.sent.count { $0.replaces == nil } == 4)
  }

  // MARK: Plasma

  @Test func aRefusedRepeatLeavesThePopupUp() throws {
    let script = try Script(server: "Plasma")
    try script.add("x")
    script.answersNotify = false
    script.forgetEffects()
    for _ in 0..<5 {
      try script.add("x")
      let ticket = script.unanswered.removeFirst().ticket
      try script.turn { try $0.notifyFailed(ticket, reason: "Too many", isRepeat: true) }
    }
    #expect(script.effects.count { $0 == .sendingEnded(serial: 1, nil) } == 5)
    script.answersNotify = true
    try script.wait(.seconds(2))
    #expect(script.sent.map(\.replaces) == [1])
    #expect(script.visible == ["x"])
  }

  // MARK: Silent fading

  @Test(arguments: [("Plasma", 5), ("SwayNotificationCenter", 10), ("cosmic-notifications", 3)])
  func aPopupThatFadesExpiresButCanStillBeClicked(server: String, seconds: Int) throws {
    let script = try Script(server: server, version: "6.4.0")
    try script.add("x")
    try script.wait(.seconds(seconds))
    #expect(try script.history.map(\.hasExpired) == [true])
    #expect(try !script.scheduler.isIdle(at: script.clock.wall))
    try script.click("default", on: "x")
    #expect(try script.outcomes == ["default"])
    #expect(try script.scheduler.isIdle(at: script.clock.wall))
  }

  @Test func swayncIsNotGivenTheTimeoutThatItTakesForItsDefault() throws {
    let script = try Script(server: "SwayNotificationCenter")
    try script.add("x") { $0.content.expiry = .zero }
    #expect(script.sent[0].timeout == .max)
  }

  @Test(arguments: ["Plasma", "SwayNotificationCenter", "Xfce Notify Daemon"])
  func aCriticalPopupIsClosedWhenItExpires(server: String) throws {
    let script = try Script(server: server, version: "6.4.0")
    try script.add("x") {
      $0.content.level = .critical
      $0.content.expiry = .seconds(2)
    }
    try script.wait(.seconds(2))
    #expect(script.visible.isEmpty)
  }
}
