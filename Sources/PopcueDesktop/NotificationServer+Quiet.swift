internal import PopcueBus
internal import PopcueModel
package import PopcuePopup

extension NotificationServer {
  /// Finds out whether Do Not Disturb is on. The specification has no word for it, so each server has its own.
  package func isQuiet(
    by quietSwitch: ServerTraits.QuietSwitch?, launcher: Launcher, then handler: @escaping (Bool) -> Void
  ) {
    guard let quietSwitch, let owner else { return handler(false) }
    let server = Self.endpoint.owned(by: owner)
    switch quietSwitch {
    case .inhibitedProperty:
      ask(server.get("Inhibited"), then: handler)
    case .dunst:
      ask(Endpoint(owner, server.path, interface: "org.dunstproject.cmd0").get("paused"), then: handler)
    case .swaync:
      ask(Endpoint("org.erikreider.swaync.cc", "/org/erikreider/swaync/cc").call("GetDnd"), then: handler)
    case .mako:
      ask(Endpoint(owner, "/fr/emersion/Mako", interface: "fr.emersion.Mako").call("ListModes"), then: handler)
    case .xfconf:
      let xfconf = Endpoint("org.xfce.Xfconf", "/org/xfce/Xfconf")
      ask(xfconf.call("GetProperty", .string("xfce4-notifyd"), .string("/do-not-disturb")), then: handler)
    case .budgie:
      let dispatcher = Endpoint(
        "org.budgie_desktop.Notifications", "/org/budgie_desktop/Notifications",
        interface: "org.buddiesofbudgie.budgie.Dispatcher")
      ask(dispatcher.call("GetDoNotDisturb"), then: handler)
    case .setting(let schema, let key, let whenQuiet):
      // Settings are read through GIO, which the service does without.
      let test = #"test "$(gsettings get "$1" "$2")" = "$3""#
      launcher.start(["/bin/sh", "-c", test, "sh", schema, key, "\(whenQuiet)"]) { handler($0 == nil) }
    }
  }

  private func ask(_ question: Message, then handler: @escaping (Bool) -> Void) {
    bus.call(question, timeout: .milliseconds(500)) { reply in
      let answer = try? reply.get().first
      let modes = answer?.elements?.compactMap(\.string) ?? []
      handler(answer?.bool ?? modes.contains { $0 == "do-not-disturb" || $0 == "dnd" })
    }
  }
}
