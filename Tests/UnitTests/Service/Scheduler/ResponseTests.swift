import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

struct ResponseTests {
  let script: Script

  init() throws {
    script = try Script()
    try script.add("tea") { request in
      request.offer("more", "default", "inline-reply")
      request.commands = ["more": "brew"]
    }
  }

  @Test(arguments: [
    ([ServerSignal.actionInvoked(key: "default"), .closed(reason: 2)], "default"),
    ([.actionInvoked(key: "more"), .closed(reason: 2), .actionInvoked(key: "more"), .closed(reason: 2)], "more"),
    ([.actionInvoked(key: "more"), .actionInvoked(key: "default")], "more"),
    ([.closed(reason: 2), .closed(reason: 2)], "dismiss"),
    ([.closed(reason: 2), .actionInvoked(key: "more")], "dismiss"),
  ])
  func theFirstOutcomeWins(signals: [ServerSignal], answer: String) throws {
    for signal in signals { try script.signal(signal, popup: 1) }
    #expect(try script.outcomes == [answer])
    #expect(script.commands.count == (answer == "more" ? 1 : 0))
    #expect(try script.delivered.isEmpty)
    #expect(script.screen.isEmpty)
  }

  @Test(arguments: [1, 3, 4]) func otherClosesLeaveItAnswerable(reason: Int) throws {
    try script.signal(.closed(reason: reason), popup: 1)
    #expect(try script.outcomes == ["shown"])
    try script.turn {
      try $0.respond(
        .with {
          $0.key.id = "tea"
          $0.name = "more"
        })
    }
    #expect(script.commands.map(\.script) == ["brew"])
  }

  @Test func unknownIDsAndKeysAreIgnored() throws {
    try script.signal(.actionInvoked(key: "more"), popup: 2)
    try script.signal(.actionInvoked(key: "less"), popup: 1)
    try script.signal(.replied(text: "hello"), popup: 1)
    #expect(try script.outcomes == ["shown"])
  }

  @Test func actionsNamedLikeReservedKeysStayActions() throws {
    #expect(script.sent[0].actions.filter { $0 == "default" || $0 == "inline-reply" } == ["default"])
    try script.click("_default", on: "tea")
    #expect(try script.history[0].answer == Answer(.action, id: "default"))
  }

  @Test func theActivationTokenReachesTheCommand() throws {
    try script.signal(.activationToken("token"), .actionInvoked(key: "more"), on: "tea")
    #expect(script.commands.map(\.activationToken) == ["token"])
  }

  @Test func anUpdateInPlaceIsTheSameShowing() throws {
    try script.add("tea") { $0.content.body = "Ready" }
    #expect(script.sent.map(\.replaces) == [nil, 1])
    #expect(try script.history.map(\.body) == ["Ready"])
  }

  @Test func buttonsComeBackAfterEitherSideRestarts() throws {
    try script.add("plain") { $0.content.sound = Sound() }
    try script.restart()
    #expect(script.effects.contains(.close(popup: 1)))
    #expect(script.sent.map(\.summary) == ["tea", "plain", "tea"])
    #expect(script.sent[2].replaces == nil)
    try script.startServer()
    #expect(script.visible == ["tea"])
    #expect(script.sounds.count == 1)
    try script.click("more", on: "tea")
    #expect(script.commands.count == 1)
  }

  @Test func aCommandCutOffByACrashIsUnknownAndNotRunAgain() throws {
    try script.click("more", on: "tea")
    try script.restart()
    #expect(try script.history[0].command == .unknown)
    #expect(script.commands.count == 1)
  }

  @Test func aCancelDuringNotifyWaitsForTheID() throws {
    script.answersNotify = false
    try script.add("late")
    try script.turn { try $0.cancel(Key(app: Key.defaultApp, id: "late")) }
    try script.answerNotify()
    #expect(script.visible == ["tea"])
  }

  @Test func aFailedNotifyIsTriedAgain() throws {
    script.answersNotify = false
    try script.add("again")
    let ticket = script.unanswered.removeFirst().ticket
    script.answersNotify = true
    try script.turn { try $0.notifyFailed(ticket, reason: "ExcessNotificationGeneration") }
    try script.wait(.seconds(1))
    #expect(script.visible == ["tea"])
    try script.wait(.seconds(1))
    #expect(script.visible == ["tea", "again"])
  }

  @Test func aClosedProgressPopupStaysClosedUntilItFallsEndsOrRests() throws {
    func isShown(_ value: Int) throws -> Bool {
      try script.add("copy") { $0.content.progress = value }
      guard script.visible.contains("copy") else { return false }
      try script.signal(.closed(reason: 2), on: "copy")
      return true
    }
    #expect(try [10, 20, 90, 5, 50].map(isShown) == [true, false, false, true, false])
    try script.wait(.seconds(61))
    #expect(try [60, 70, 100].map(isShown) == [true, false, true])
  }

  @Test func aResponseIsOfferedThreeTimesAtMost() throws {
    let registration = ClientRegistration.with {
      $0.app = Key.defaultApp
      $0.isListening = true
    }
    try script.turn { try $0.clientAttached(":1", registration) }
    try script.click("more", on: "tea")
    for _ in 0..<4 {
      try script.turn { try $0.clientLeft(":1") }
      try script.turn { try $0.clientAttached(":1", registration) }
    }
    #expect(script.offers.map(\.tries) == [1, 2, 3])
    #expect(try script.history.last?.outcome == .failed)
  }

  @Test func aHandlerThatNeverFinishesHoldsUpTheNextResponseOnlyBriefly() throws {
    try script.turn {
      try $0.clientAttached(
        ":1",
        .with {
          $0.app = Key.defaultApp
          $0.isListening = true
        })
    }
    try script.add("other")
    for summary in ["tea", "other"] { try script.click("default", on: summary) }
    #expect(script.offers.count == 1)
    try script.wait(.seconds(3))
    #expect(script.offers.count == 2)
  }

  @Test func aFloodIsPacedWithoutHoldingUpAnotherApp() throws {
    for number in 0..<100 { try script.add("flood \(number)") { $0.key.app = "loop" } }
    try script.add("pills")
    #expect(script.visible.count == 32)
    #expect(script.visible.last == "pills")
    try script.wait(.minutes(1))
    #expect(script.visible.count == 102)
  }
}
