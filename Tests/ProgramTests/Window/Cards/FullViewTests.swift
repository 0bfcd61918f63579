import PopcueBasics
import PopcueBus
import PopcueExtensions
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWindowModel
import PopcueWire
import Testing

/// The full view's model, with real content extensions and the real service.
@MainActor struct FullViewTests {
  /// Leaves a child in a session of its own.
  private static let straggler =
    "setsid sh -c 'echo $$ >~/child; exec sleep 300' >/dev/null 2>&1 &\nuntil [ -s ~/child ]; do sleep 0.01; done\n"
  private static let hello = #"read -r line; echo '{"card": {"button": "Hello"}}'"# + "\n"

  let viewer: Viewer

  init() throws {
    viewer = try Viewer(at: .history, "popcue send T --id t --action go=Go --on go='echo go >>~/ran'")
  }

  private func open(_ script: String) throws -> FullView {
    try viewer.box.installExtension(
      "card", at: .content, more: "HidesDefaultContent=true", script: Self.straggler + script)
    let showing = try viewer.box.call(Interface.listDelivered, Query()).items[0]
    let notice = Notice(showing, category: nil, app: nil, time: viewer.center.actions.time)
    return FullView(
      notice, extensions: try viewer.box.call(Interface.listExtensions, Query()).items, service: viewer.service)
  }

  private func openWithCard(_ script: String) throws -> FullView {
    let view = try open(Self.hello + script)
    try viewer.wait(for: "the card") { view.host?.look.card != nil }
    return view
  }

  private func expectNothingIsLeft() throws {
    let child = try eventually("it to run", find: { viewer.box.read("child")?.nonEmpty })
    try eventually("its child to be killed") { !Files.exists("/proc/\(child)") }
    try eventually("its folder to go") { Files.names(in: viewer.box.data.scratch).isEmpty }
  }

  @Test(arguments: [
    (#"echo '{"then": "forward"}'; echo '{"then": "forward"}'"#, "go"), ("exit 0", "go"), ("kill -SEGV $$", "go"),
    (#"echo '{"then": "dismiss"}'"#, nil),
  ])
  func anActionReachesTheAppOnceUnlessTheExtensionEndsIt(reply: String, ran: String?) throws {
    let view = try openWithCard("read -r line; \(reply); cat >/dev/null")
    for _ in 1...2 { view.choose(view.choices[0]) }
    try viewer.wait(for: "the view to close") { view.isClosed }
    try expectNothingIsLeft()
    if let ran { try viewer.box.expect(file: "ran", toHold: ran) }
    #expect(viewer.calls.count { $0 == "Respond" } == 1)
    #expect(try viewer.box.run("popcue wait t").output == "go")
    #expect(viewer.box.read("ran") == ran)
  }

  @Test func anActionThatGetsNoVerdictIsForwardedEvenIfTheViewIsClosed() throws {
    let view = try openWithCard("sleep 300")
    view.choose(view.choices[0])
    view.requestClose()
    #expect(!view.isClosed)
    viewer.settle(within: .seconds(5))
    try viewer.wait(for: "the view to close") { view.isClosed }
    try viewer.box.expect(file: "ran", toHold: "go")
    #expect(try viewer.box.run("popcue extensions").output.contains("no 'then' came in 5 seconds"))
    try expectNothingIsLeft()
  }

  @Test func anActionThatIsHeldWhenTheProgramEndsIsForwarded() throws {
    let view = try openWithCard("cat >/dev/null")
    view.choose(view.choices[0])
    view.finish()
    viewer.settle(within: .zero)
    try viewer.box.expect(file: "ran", toHold: "go")
  }

  @Test func changesAreDrawnAtTheHostsPace() throws {
    let view = try openWithCard(#"read -r line; jq -cn 'range(500) | {actions: [{id: "\(.)"}]}'; cat >/dev/null"#)
    var drawings = 0
    view.onChange = { drawings += 1 }
    view.host?.changed("Hello", to: nil)
    try eventually("the last of them") {
      viewer.settle(within: .zero)
      return view.choices[0].title == "499"
    }
    #expect(drawings == 1)
    view.requestClose()
  }

  @Test func oneThatStopsReadingIsGivenUp() throws {
    let view = try openWithCard("sleep 300")
    view.host?.changed("Hello", to: nil)
    try viewer.wait(for: "the fault") { view.host?.hasFailed == true }
    #expect(view.host?.look.fault.contains("stopped reading") == true)
    try expectNothingIsLeft()
  }

  @Test func itSetsTheTitleAndTheActionsAndMayStay() throws {
    let view = try openWithCard(
      """
      echo '{"title": "Own", "actions": [{"id": "say", "reply": true}]}'
      read -r line; echo "$line" >~/heard; echo '{"then": "stay"}'
      read -r line; echo '{"then": "forward"}'; cat >/dev/null
      """)
    try viewer.wait(for: "the title") { view.heading == "Own" }
    #expect(!view.showsDefaultContent)
    view.choose(view.choices[0], text: "first")
    try viewer.wait(for: "the verdict") { !view.isBusy }
    #expect(viewer.box.read("heard") == #"{"action":"say","event":"action","text":"first"}"#)
    view.choose(view.choices[0], text: "second")
    try viewer.wait(for: "the view to close") { view.isClosed }
    #expect(try viewer.box.run("popcue wait t").lines == ["say", "second"])
  }

  @Test(arguments: [
    "echo oops >&2; exit 3": "status 3 and no answer: oops", "echo Hello; cat": "'Hello' is not a JSON object",
    #"yes '{"card": {"text": "a"}}'"#: "1000 lines", "cat /dev/zero": "bytes in a line",
    #"jq -cn '{card: {row: [range(200) | {text: .}]}}'; cat"#: "limit of 200 elements",
    #"jq -cn '{card: (reduce range(8) as $n ({text: "a"}; {row: [.]}))}'; cat"#: "levels in the card",
    #"echo '{"card": {"text": "a"}}'; echo oops >&2; exit 3"#: "status 3 after its first answer: oops",
    #"echo '{"crad": {}}'"#: "Did you mean 'card'?",
    #"echo '{"then": "maybe"}'; cat"#: "expected one of stay",
  ])
  func aFaultCostsOnlyTheCard(script: String, words: String) throws {
    let view = try open(script)
    try viewer.wait(for: "the fault") { view.host?.hasFailed == true }
    #expect(view.host?.look.fault.contains(words) == true, "\(view.host?.look.fault ?? "")")
    #expect(view.host?.look.card == nil)
    #expect(view.showsDefaultContent)
    #expect(try viewer.box.run("popcue extensions").output.contains(words))
    try expectNothingIsLeft()
    view.choose(view.choices[0])
    viewer.settle()
    try viewer.box.expect(file: "ran", toHold: "go")
  }

  @Test func oneThatSendsNoCardIsGivenUp() throws {
    let view = try open("sleep 300")
    try eventually("it to run") { viewer.box.read("child")?.nonEmpty != nil }
    viewer.settle(within: .seconds(10))
    try viewer.wait(for: "the fault") { view.host?.hasFailed == true }
    #expect(view.host?.look.fault.contains("no 'card' came in 10 seconds") == true)
    try expectNothingIsLeft()
  }

  @Test func oneThatDoesNotFlushIsToldSo() throws {
    let view = try open(
      #"read -r line; echo "$line" >~/heard; while read -r _; do :; done; echo '{"card": {"text": "1"}}'"#)
    try eventually("it to run") { viewer.box.read("heard")?.nonEmpty != nil }
    viewer.settle(within: .seconds(10))
    try viewer.wait(for: "the fault") { view.host?.hasFailed == true }
    #expect(view.host?.look.fault.contains("flush") == true)
    try expectNothingIsLeft()
  }

  @Test func aMisspeltKeyIsReportedAndTheCardStays() throws {
    let view = try openWithCard(#"echo '{"tittle": "Own"}'; cat >/dev/null"#)
    try viewer.wait(for: "the remark") { try viewer.box.run("popcue extensions").output.contains("mean 'title'?") }
    #expect(view.host?.look.isLive == true)
    view.requestClose()
  }

  @Test func oneThatHasLeftKeepsItsCard() throws {
    let view = try openWithCard("")
    try viewer.wait(for: "it to leave") { view.host?.look.isLive == false }
    #expect(view.host?.look.card?.label == "Hello")
    #expect(view.host?.hasFailed == false)
    view.requestClose()
    try expectNothingIsLeft()
  }

  @Test func aLockedScreenHidesTheCardUntilItIsUnlocked() throws {
    let saver = Endpoint("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver")
    let locker = try Peer(named: saver.name, on: viewer.box.connect()) { $0.reply(.bool(false)) }
    let view = try openWithCard(#"echo '{"title": "Secret"}'; cat >/dev/null"#)
    for isLocked in [true, false] {
      try viewer.wait(for: "the lock to be \(isLocked)") {
        locker.send(saver.signal("ActiveChanged", .bool(isLocked)))
        view.extensionsChanged(to: try viewer.box.call(Interface.listExtensions, Query()).items)
        return (view.host?.look.card == nil) == isLocked && (view.heading != "Secret") == isLocked
      }
    }
    view.requestClose()
  }
}
