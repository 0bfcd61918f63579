internal import PopcueApps
internal import PopcueBasics
internal import PopcueBus
internal import PopcueModel
internal import PopcueSystem

/// Asks a desktop whether it hides popups. The specification has no way to ask that, so each desktop has its own.
///
/// A question that fails or gets no reply counts as a no.
struct DesktopQuestions {
  /// A busy desktop takes seconds to reply, and a wrong no would play a sound or lose a reminder that it has hidden.
  private static let patience: Span = .seconds(5)

  fileprivate static let xfconf = Endpoint("org.xfce.Xfconf", "/org/xfce/Xfconf")
  fileprivate static let budgie = Endpoint(
    "org.budgie_desktop.Notifications", "/org/budgie_desktop/Notifications",
    interface: "org.buddiesofbudgie.budgie.Dispatcher")
  fileprivate static var lxqtSettings: String { Environment.configHome + "/lxqt/notifications.conf" }

  let bus: Connection
  let launcher: Launcher

  /// Whether Do Not Disturb is on.
  func isQuiet(by quietSwitch: ServerTraits.QuietSwitch?, then handler: @escaping (Bool) -> Void) {
    let server = NotificationServer.endpoint
    switch quietSwitch {
    case nil:
      handler(false)
    case .inhibitedProperty:
      ask(server.get("Inhibited"), then: handler)
    case .dunst:
      ask(Endpoint(server.name, server.path, interface: "org.dunstproject.cmd0").get("paused"), then: handler)
    case .swaync:
      ask(Endpoint("org.erikreider.swaync.cc", "/org/erikreider/swaync/cc").call("GetDnd"), then: handler)
    case .mako:
      ask(Endpoint(server.name, "/fr/emersion/Mako", interface: "fr.emersion.Mako").call("ListModes")) {
        (reply: [BusValue]) in
        handler(reply.first?.elements?.contains { ["do-not-disturb", "dnd"].contains($0.string) } == true)
      }
    case .xfconf:
      ask(Self.xfconf.call("GetProperty", .string("xfce4-notifyd"), .string("/do-not-disturb")), then: handler)
    case .budgie:
      ask(Self.budgie.call("GetDoNotDisturb"), then: handler)
    case .lxqt:
      handler((try? KeyFile(path: Self.lxqtSettings))?.isTrue("doNotDisturb", in: "General") == true)
    case .setting(let schema, let key, let whenQuiet):
      // This runs `gsettings`, since reading a setting takes GIO, which the service does without.
      let test = #"test "$(gsettings get "$1" "$2")" = "$3""#
      launcher.start(["/bin/sh", "-c", test, "sh", schema, key, "\(whenQuiet)"]) { handler($0 == nil) }
    }
  }

  func isFullScreen(by source: ServerTraits.FullScreenSource?, then handler: @escaping (Bool) -> Void) {
    switch source {
    case nil:
      handler(false)
    case .budgie:
      ask(Self.budgie.get("NotificationsPaused"), then: handler)
    case .cinnamon:
      let question = Endpoint("org.Cinnamon", "/org/Cinnamon")
        .call("Eval", .string("Main.layoutManager.primaryMonitor.inFullscreen"))
      ask(question) { (reply: [BusValue]) in handler(reply.last?.string == "true") }
    }
  }

  /// Whether a program has asked GNOME's session to keep the screen on.
  func isKeptAwake(then handler: @escaping (Bool) -> Void) {
    let idleFlag: UInt32 = 8
    let session = Endpoint("org.gnome.SessionManager", "/org/gnome/SessionManager")
    ask(session.call("IsInhibited", .uint32(idleFlag)), then: handler)
  }

  /// `handler` gets no values if the call fails or times out.
  func ask(_ question: Message, values handler: @escaping ([BusValue]) -> Void) {
    bus.call(question, timeout: Self.patience) { handler((try? $0.get()) ?? []) }
  }

  private func ask(_ question: Message, then handler: @escaping (Bool) -> Void) {
    ask(question, values: { handler($0.first?.bool == true) })
  }
}

extension ServerTraits.QuietSwitch {
  /// The signal that may mean that Do Not Disturb was switched, and a filter that makes its match rule narrow.
  var signal: (member: String, filter: String)? {
    switch self {
    case .inhibitedProperty: ("PropertiesChanged", "path='\(NotificationServer.endpoint.path)'")
    case .swaync: ("OnDndToggle", "path='\(NotificationServer.endpoint.path)'")
    case .xfconf: ("PropertyChanged", "path='\(DesktopQuestions.xfconf.path)',arg1='/do-not-disturb'")
    case .budgie: ("DoNotDisturbChanged", "path='\(DesktopQuestions.budgie.path)'")
    case .dunst, .mako, .lxqt, .setting: nil
    }
  }

  /// The files that are written when Do Not Disturb is switched.
  var files: [String] {
    switch self {
    case .lxqt: [DesktopQuestions.lxqtSettings]
    case .setting: Environment.settingsFiles
    case .inhibitedProperty, .swaync, .xfconf, .budgie, .dunst, .mako: []
    }
  }
}
