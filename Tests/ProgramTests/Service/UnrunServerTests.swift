import PopcueBus
import PopcueTestSupport
import Testing

/// Servers that are known only from their source, played by the scripted one.
struct UnrunServerTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  @Test(arguments: [("Plasma", "6.4.0"), ("SwayNotificationCenter", "0.12.0")])
  func aSilentFadeEndsTheWaitAndLeavesThePopupInTheServersList(name: String, version: String) throws {
    try box.startServer(name: name, version: version)
    let outcome = try box.attempt("popcue send T --id t --expire 1s --action go=Go --on go='echo go >answer' --wait")
    #expect(outcome.status == 4)
    #expect(try box.server.closed.isEmpty)
    try box.server.click("go", on: box.server.popup("T"))
    try box.expect(file: "answer", toHold: "go")
  }

  @Test func anUpdateToWhatPlasmaHasFadedIsANewPopup() throws {
    try box.startServer(name: "Plasma", version: "6.4.0")
    try box.attempt("popcue send T --id t --expire 1s --wait")
    try box.run("popcue send U --id t")
    #expect(try box.server.popup("U").replaces == 0)
    try box.server.expect(closed: [box.server.popup("T")])
  }

  @Test func cosmicIsNotTakenAtItsWord() throws {
    try box.startServer(name: "cosmic-notifications", capabilities: ["actions", "body", "body-markup", "sound"])
    try box.run("popcue send T 'R&D <b>' --id t --action go=Go --expire 1s")
    let popup = try box.server.popup("T")
    #expect(popup.body == "R&D \u{2C2}b>\nGo: popcue respond t go")
    #expect(popup.timeout == 0)
    try box.server.expect(closed: [popup])
  }

  @Test func elementaryChimesOnlyForANewPopupWithNoSoundOfItsOwn() throws {
    try box.startServer(name: "io.elementary.notifications")
    try box.write("#!/bin/sh\necho played >>~/played", to: box.bin + "/pw-play", isExecutable: true)
    try box.run("popcue send A --id a; popcue send B --id a; echo ding >a.wav; popcue send C --sound a.wav")
    try box.server.popup("C")
    let silent = BusValue.string("x-gnome.music")
    #expect(try box.server.shown.map { $0.hints["category"] } == [nil, silent, silent])
    try box.expect(file: "played", toHold: "played")
  }
}
