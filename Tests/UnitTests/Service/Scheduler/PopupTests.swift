import PopcueBasics
import PopcueModel
import PopcueScheduler
import Testing

struct PopupTests {
  @Test(arguments: [
    (["body-markup"], "<b>R&amp;D</b>\nvector&lt;int&gt; &amp; C:\\new"), ([], "R&D\nvector<int> & C:\\new"),
  ])
  func textIsEscapedOnlyWhereMarkupIsParsed(capabilities: [String], body: String) throws {
    let script = try Script(capabilities: capabilities)
    try script.add("<b>") {
      $0.content.subtitle = "R&D"
      $0.content.body = "vector<int> & C:\\new"
    }
    #expect(script.sent.map(\.summary) == ["<b>"])
    #expect(script.sent.map(\.body) == [body])
  }

  @Test(arguments: [("Plasma", "R&&D"), ("lxqt-notificationd", "R&&D"), ("Xfce Notify Daemon", "R&D"), ("New", "R&D")])
  func labelsFollowTheServer(server: String, label: String) throws {
    let script = try Script(server: server)
    try script.add("x") { $0.offer("r&d") }
    #expect(script.sent[0].labels.contains(label))
  }

  @Test func withoutButtonsOrWindowsTheBodyNamesTheCommand() throws {
    let script = try Script(server: "dunst")
    try script.add("my tea") { $0.offer("more") }
    #expect(script.sent[0].body == "MORE: popcue respond 'my tea' more")
  }

  @Test func aNoticeAdvisesACommandOnlyWhereItIsInstalled() throws {
    let script = try Script()
    for hasCommand in [true, false] {
      script.hasCommand = hasCommand
      try script.turn { $0.tell(.rowsSetAside(count: 1)) }
      #expect(script.sent.last?.body.contains("popcue doctor") == hasCommand)
    }
  }

  @Test func whereActionsDoNotFitThePreferredGoFirstAndMoreOpensTheView() throws {
    let script = try Script(server: "gnome-shell")
    script.hasWindows = true
    try script.add("x") { request in
      request.offer("a", "b", "c", "d")
      request.actions[3].isPreferred = true
    }
    #expect(script.sent[0].labels == ["D", "A", "More…", "Open"])
    try script.click(script.sent[0].actions[4], on: "x")
    #expect(script.effects.contains(.openView(Key(app: "popcue", id: "x"), serial: 1, activationToken: nil)))
    try script.turn { try $0.viewClosed(serial: 1) }
    #expect(script.visible == ["x"])
    #expect(try script.outcomes == ["shown"])
  }

  @Test func aReplyIsInlineWhereTheServerHasAField() throws {
    let script = try Script(server: "Plasma", capabilities: ["actions", "inline-reply"])
    try script.add("chat") {
      $0.actions = [
        .with {
          $0.id = "say"
          $0.takesText = true
          $0.textPlaceholder = "Type"
        }
      ]
    }
    #expect(script.sent[0].hint("x-kde-reply-placeholder-text") == "Type")
    try script.signal(.replied(text: "hi"), .closed(reason: 3), on: "chat")
    #expect(try script.outcomes == ["say"])
    #expect(try script.history[0].text == "hi")
  }

  @Test(arguments: [
    (InterruptionLevel.passive, "0", Int32(-1)), (.active, "1", -1), (.timeSensitive, "1", 0), (.critical, "2", 0),
  ])
  func levelsMapToUrgencyAndExpiry(level: InterruptionLevel, urgency: String, timeout: Int32) throws {
    let script = try Script()
    try script.add("x") { $0.content.level = level }
    #expect(script.sent[0].hint("urgency") == urgency)
    #expect(script.sent[0].timeout == timeout)
  }

  @Test func theUsersStyleRules() throws {
    let script = try Script()
    try script.configure { $0.style = .persistent }
    try script.add("stays")
    try script.configure { $0.style = .quiet }
    try script.add("quiet") { $0.content.sound = Sound() }
    #expect(script.sent.map(\.timeout) == [0])
    #expect(script.screen.isEmpty)
    #expect(script.sounds.isEmpty)
    #expect(try script.delivered == ["quiet", "stays"])
  }

  @Test(arguments: [true, false]) func aSoundPlaysOnceByHintOrByPlayer(serverPlays: Bool) throws {
    let script = try Script(capabilities: serverPlays ? ["sound"] : [])
    for value in [10, 20] {
      try script.add("x") {
        $0.content.sound = Sound()
        $0.content.progress = value
      }
    }
    #expect(script.sent.count { $0.hint("sound-name") != nil } == (serverPlays ? 1 : 0))
    #expect(script.sounds.count == (serverPlays ? 0 : 1))
  }

  @Test(arguments: [("dunst", true), ("Xfce Notify Daemon", false), ("cinnamon", false), ("New", false)])
  func progressIsWrittenOutWhereNoBarIsDrawn(server: String, drawsBar: Bool) throws {
    let script = try Script(server: server)
    try script.add("x") { $0.content.progress = 40 }
    #expect(script.sent[0].hint("value") == (drawsBar ? "40" : nil))
    #expect(script.sent[0].body == (drawsBar ? "" : "■■■■□□□□□□ 40%"))
  }

  @Test func actionIconsAreSentWhereDrawn() throws {
    let script = try Script(capabilities: ["actions", "action-icons"])
    try script.add("x") {
      $0.actions = [
        .with {
          $0.id = "drop"
          $0.icon = "trash.fill"
        }
      ]
    }
    #expect(script.sent[0].hint("action-icons") == "true")
    try script.click("edit-delete", on: "x")
    #expect(try script.outcomes == ["drop"])
  }

  @Test func aThreadFoldsIntoItsNewestAndUnfoldsAsItIsAnswered() throws {
    let script = try Script()
    let category = Category.with {
      $0.id = "chat"
      $0.summaryFormat = "%u more from %@"
    }
    try script.turn { try $0.change(.with { $0.categories = [category] }) }
    for (name, count) in [("Ann", 2), ("Bo", 1), ("Cy", 1)] {
      try script.add(name) {
        $0.content.thread = "room"
        $0.content.category = "chat"
        $0.content.summaryArgument = name
        $0.content.summaryArgumentCount = count
      }
    }
    #expect(script.screen.values.map(\.body) == ["3 more from Bo and Ann"])
    try script.turn {
      try $0.respond(
        .with {
          $0.key.id = "Ann"
          $0.name = "default"
        })
    }
    try script.click("default", on: "Cy")
    #expect(script.visible == ["Bo"])
    #expect(script.screen.values.map(\.body) == [""])
  }

  @Test(arguments: [(nil, nil), (50, 1)] as [(Int?, Int?)])
  func whereAnUpdateWouldDropTheButtonsThePopupIsSentAnew(progress: Int?, replaces: Int?) throws {
    let script = try Script(server: "gnome-shell")
    for _ in 0..<2 {
      try script.add("x") {
        $0.actions = [Action(id: "a", title: "A")]
        $0.content.progress = progress
      }
    }
    #expect(script.sent.map(\.replaces) == [nil, replaces])
    #expect(script.visible == ["x"])
  }

  @Test func swayncIsGivenTimeToFadeOnePopupBeforeTheNext() throws {
    let script = try Script(server: "SwayNotificationCenter")
    try script.add("x") { $0.schedule.nag = .minutes(1) }
    try script.wait(.minutes(1))
    #expect(script.visible.isEmpty)
    try script.wait(.milliseconds(500))
    #expect(script.visible == ["x"])
  }

  @Test func whatGnomeEvictsComesBack() throws {
    let script = try Script(server: "gnome-shell")
    for name in ["a", "b", "c", "d"] { try script.add(name) { $0.offer("ok") } }
    try script.signal(.closed(reason: 1), on: "a")
    try script.click("ok", on: "d")
    #expect(script.visible == ["b", "c", "a"])
  }

  @Test func lockingHidesPreviewsAndGuardedActions() throws {
    let script = try Script()
    let category = Category.with {
      $0.id = "bank"
      $0.hiddenPlaceholder = "%u alert"
      $0.showsTitleWhenHidden = true
    }
    try script.turn { try $0.change(.with { $0.categories = [category] }) }
    try script.add("Bank") { request in
      request.content.body = "Secret"
      request.content.category = "bank"
      request.offer("pay")
      request.actions[0].requiresUnlock = true
    }
    try script.turn { try $0.lockChanged(to: true) }
    #expect(script.screen.values.map { [$0.summary, $0.body] + $0.labels } == [["Bank", "1 alert", "Open"]])
    #expect(
      refusal {
        try script.turn {
          try $0.respond(
            .with {
              $0.key.id = "Bank"
              $0.name = "pay"
            })
        }
      } == .notAllowed)
    try script.signal(.actionInvoked(key: "pay"), on: "Bank")
    try script.turn { try $0.lockChanged(to: false) }
    #expect(script.screen.values.map { [$0.body] + $0.labels } == [["Secret", "PAY", "Open"]])
    #expect(try script.outcomes == ["shown"])
  }

  @Test(arguments: [(Settings.Previews.always, true, "Secret"), (.never, false, "Notification")])
  func previewsFollowTheSetting(previews: Settings.Previews, isLocked: Bool, body: String) throws {
    let script = try Script()
    try script.configure { $0.previews = previews }
    try script.turn { try $0.lockChanged(to: isLocked) }
    try script.add("x") { $0.content.body = "Secret" }
    #expect(script.sent.map(\.body) == [body])
  }
}
