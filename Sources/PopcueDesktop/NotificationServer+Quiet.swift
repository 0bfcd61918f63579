internal import PopcueBus
internal import PopcueModel
package import PopcuePopup

extension NotificationServer {
  /// Finds out whether Do Not Disturb is on. The specification has no word for it, so each server has its own.
  package func isQuiet(by quietSwitch: ServerTraits.QuietSwitch?, then handler: @escaping (Bool) -> Void) {
    guard let quietSwitch, let owner else { return handler(false) }
    let server = Self.endpoint.owned(by: owner)
    let question: Message =
      switch quietSwitch {
      case .inhibitedProperty: server.get("Inhibited")
      case .dunst: Endpoint(owner, server.path, interface: "org.dunstproject.cmd0").get("paused")
      case .swaync: Endpoint("org.erikreider.swaync.cc", "/org/erikreider/swaync/cc").call("GetDnd")
      case .mako: Endpoint(owner, "/fr/emersion/Mako", interface: "fr.emersion.Mako").call("ListModes")
      case .xfconf:
        Endpoint("org.xfce.Xfconf", "/org/xfce/Xfconf")
          .call("GetProperty", .string("xfce4-notifyd"), .string("/do-not-disturb"))
      }
    bus.call(question, timeout: .milliseconds(500)) { reply in
      let answer = try? reply.get().first
      let modes = answer?.elements?.compactMap(\.string) ?? []
      handler(answer?.bool ?? modes.contains { $0 == "do-not-disturb" || $0 == "dnd" })
    }
  }
}
