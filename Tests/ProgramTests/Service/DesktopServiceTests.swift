import PopcueBasics
import PopcueBus
import PopcueSystem
import PopcueTestSupport
import Testing

/// Badges, sound, the lock state and location, each against a scripted peer on a private bus.
struct DesktopServiceTests {
  private final class Shared<T: Sendable>: Sendable {
    private let storage: Locked<T>
    init(_ value: T) { storage = Locked(value) }
    var value: T {
      get { storage.withLock { $0 } }
      set { storage.withLock { $0 = newValue } }
    }
  }

  @Test func aBadgeIsSetRestoredAndCleared() throws {
    let box = try Session()
    let dock = try Dock(on: box.connect())
    try box.run("popcue badge 3 --app chat")
    let first = try dock.expect(count: 3, on: "chat")
    try box.killService()
    try box.run("popcue list")
    try eventually("the next service to announce it") { try dock.expect(count: 3, on: "chat") != first }
    try box.run("popcue badge 0 --app chat")
    try dock.expect(count: 0, on: "chat")
    #expect(dock.changes == ["application://chat.desktop": [3, 0]])
  }

  @Test func eachAppsBadgeHasASenderOfItsOwnUntilItIsCleared() throws {
    let box = try Session()
    let dock = try Dock(on: box.connect())
    try box.run("popcue badge 3 --app chat; popcue badge 5 --app mail")
    let chat = try dock.expect(count: 3, on: "chat")
    let mail = try dock.expect(count: 5, on: "mail")
    #expect(chat != mail)
    try box.run("popcue badge 0 --app chat")
    #expect(try dock.expect(count: 0, on: "chat") == chat)
    try eventually("the cleared badge's sender to leave") { try !box.connect().hasOwner(chat) }
    #expect(try box.connect().hasOwner(mail))
    #expect(dock.changes == ["application://chat.desktop": [3, 0], "application://mail.desktop": [5]])
    #expect(dock.senders.count == 2)
  }

  @Test(arguments: ["wav", "aiff", "ogg"]) func aSoundFileGoesToTheSystemsPlayer(type: String) throws {
    let box = try Session()
    try box.installPlayer()
    try box.run("echo ding >a.\(type); popcue send T --sound a.\(type)")
    try box.expect(file: "played", toHold: "ding")
  }

  @Test func aPlayerReadsItsVolumeInTheLocaleThatItIsWrittenIn() throws {
    let box = try Session()
    try box.write("#!/bin/sh\necho $LC_ALL >~/locale", to: box.bin + "/pw-play", isExecutable: true)
    try box.run("echo ding >a.wav; LC_ALL=de_DE.UTF-8 popcue send T --sound a.wav")
    try box.expect(file: "locale", toHold: "C.UTF-8")
  }

  @Test(arguments: [("false", "loud"), ("true", "soft\nloud")])
  func cinnamonsDoNotDisturbIsASetting(displays: String, played: String) throws {
    let box = try Session()
    try box.startServer(name: "cinnamon")
    try box.write("#!/bin/sh\necho \(displays); echo $* >~/asked", to: box.bin + "/gsettings", isExecutable: true)
    try box.installPlayer()
    try box.run("echo soft >a.wav; popcue send A --sound a.wav")
    try box.expect(file: "asked", toHold: "get org.cinnamon.desktop.notifications display-notifications")
    if displays == "true" { try box.expect(file: "played", toHold: "soft") }
    try box.run("echo loud >b.wav; popcue send B --sound b.wav --urgency critical")
    try box.expect(file: "played", toHold: played)
  }

  @Test(arguments: [Span.zero, .seconds(1)]) func doNotDisturbSilencesAllButCritical(replyingAfter delay: Span) throws {
    let box = try Session()
    try box.startServer(name: "SwayNotificationCenter")
    let quietSwitch = try Peer(named: "org.erikreider.swaync.cc", on: box.connect()) { call in
      SystemClock.pause(delay)
      return call.reply(.bool(true))
    }
    try box.installPlayer()
    try box.run("echo soft >a.wav; popcue send A --sound a.wav")
    try eventually("the question") { !quietSwitch.received("GetDnd").isEmpty }
    try box.run("echo loud >b.wav; popcue send B --sound b.wav --urgency critical")
    try box.expect(file: "played", toHold: "loud")
  }

  @Test(arguments: [true, false]) func previewsFollowTheLockState(throughLogind: Bool) throws {
    let box = try Session()
    let isLocked = Shared(true)
    let saver = Endpoint("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver")
    let logind = Endpoint("org.freedesktop.login1", "/org/freedesktop/login1/session/_31").properties
    let locker = try Peer(
      named: (throughLogind ? logind : saver).name, on: box.connect(to: throughLogind ? "SYSTEM" : "SESSION")
    ) {
      $0.reply(.variant(.bool(isLocked.value)))
    }
    try box.run("popcue send T Secret --id t --action pay=Pay --needs-unlock pay")
    let hidden = try box.server.popup("Popcue")
    #expect(hidden.body == "Notification")
    #expect(!hidden.actions.contains("pay"))
    #expect(try box.attempt("popcue respond t pay").status == 5)
    isLocked.value = false
    locker.send(
      throughLogind
        ? logind.signal("PropertiesChanged", .string("org.freedesktop.login1.Session"), .dictionary([:]), .strings([]))
        : saver.signal("ActiveChanged", .bool(false)))
    let revealed = try box.server.popup("T")
    #expect(revealed.body == "Secret")
    #expect(revealed.replaces == hidden.id)
  }

  @Test(arguments: [("org.freedesktop.ScreenSaver", "SESSION"), ("org.freedesktop.login1", "SYSTEM")])
  func previewsAreHiddenUntilASlowLockerAnswers(name: String, bus: String) throws {
    let box = try Session()
    let locker = try Peer(named: name, on: box.connect(to: bus)) { call in
      call.arguments.last?.string == "Display" ? call.reply() : nil
    }
    try box.run("popcue send T Secret --action ok=OK")
    let hidden = try box.server.popup("Popcue")
    try box.server.expect(shown: ["Popcue"])
    let question = try #require((locker.received("GetActive") + locker.received("Get")).last)
    locker.send(question.reply(.bool(false)))
    #expect(try box.server.popup("T").replaces == hidden.id)
  }

  @Test(arguments: [("", [53.0, 52.0]), ("--leaving", [52.0, 53.0])])
  func geoClueIsAskedOnlyWhileARegionIsPending(option: String, latitudes: [Double]) throws {
    let box = try Session()
    let latitude = Shared(latitudes[0])
    let client = Endpoint("org.freedesktop.GeoClue2", "/client", interface: "org.freedesktop.GeoClue2.Client")
    let geoClue = try Peer(named: client.name, on: box.connect(to: "SYSTEM")) { call in
      switch call.member {
      case "GetClient": call.reply(.objectPath(client.path))
      case "Get": call.reply(.variant(.objectPath("/here")))
      case "GetAll":
        call.reply(
          .dictionary(["Latitude": .double(latitude.value), "Longitude": .double(13), "Accuracy": .double(20)]))
      default: call.reply()
      }
    }
    try box.run("popcue in 1h Other")
    #expect(geoClue.received("GetClient").isEmpty)
    try box.run("popcue near 52,13 Milk \(option)")
    try eventually("the first position") { !geoClue.received("GetAll").isEmpty }
    latitude.value = latitudes[1]
    geoClue.send(client.signal("LocationUpdated", .objectPath("/"), .objectPath("/here")))
    try box.server.popup("Milk")
    try eventually("GeoClue to be let go") { geoClue.received("DeleteClient").count == 1 }
    #expect(geoClue.received("Stop").count == 1)
    #expect(geoClue.received("DeleteClient")[0].arguments == [.objectPath(client.path)])
  }

  @Test func aRefusalFromGeoClueIsTriedAgainAndItsNoticeWithdrawn() throws {
    let box = try Session()
    let isAllowed = Shared(false)
    let geoClue = try Peer(named: "org.freedesktop.GeoClue2", on: box.connect(to: "SYSTEM")) { call in
      switch call.member {
      case "GetClient": call.reply(.objectPath("/client"))
      case "Start" where !isAllowed.value: call.reply(error: BusError(standard: "AccessDenied", "it is turned off"))
      case "Get": call.reply(.variant(.objectPath("/here")))
      case "GetAll": call.reply(.dictionary(["Latitude": .double(1), "Longitude": .double(1), "Accuracy": .double(9)]))
      default: call.reply()
      }
    }
    try box.run("popcue near 52,13 Milk")
    let notice = try box.server.popup("Location reminders cannot fire")
    #expect(notice.body.hasSuffix("it is turned off"))
    try eventually("both clients to be deleted") { geoClue.received("DeleteClient").count == 2 }
    isAllowed.value = true
    let agent = Endpoint("", "/org/freedesktop/GeoClue2/Agent").properties
    geoClue.send(
      agent.signal("PropertiesChanged", .string("org.freedesktop.GeoClue2.Agent"), .dictionary([:]), .strings([])))
    try eventually("the notice to go", within: .seconds(20)) { try box.server.closed == [notice.id] }
  }
}
