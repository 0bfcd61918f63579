internal import PopcueBasics
internal import PopcueBus
package import PopcueSystem

/// The variables of the desktop's own programs. The service may lack them, since cron may have started it.
package struct DesktopEnvironment {
  private static let patience: Span = .seconds(1)
  private static let displayNames: Set<String> = [
    "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_CURRENT_DESKTOP", "XDG_SESSION_DESKTOP", "XDG_SESSION_TYPE",
    "XDG_RUNTIME_DIR", "XDG_DATA_DIRS", "DESKTOP_SESSION", "KDE_SESSION_VERSION", "SWAYSOCK", "LANG",
  ]

  private let server: [String: String]
  private let systemd: [String: String]

  /// Looks in the notification server's process, and in systemd.
  static func find(on bus: Connection, then handler: @escaping (DesktopEnvironment) -> Void) {
    bus.call(Endpoint.systemd.get("Environment"), timeout: patience) { reply in
      let systemd = Environment.parse((try? reply.get().first?.elements?.compactMap(\.string)) ?? [])
      let question = Endpoint.bus.call("GetConnectionUnixProcessID", .string(NotificationServer.endpoint.name))
      bus.call(question, timeout: patience) { reply in
        let text = (try? reply.get().first?.integer).flatMap { Files.text(of: "/proc/\($0)/environ") }
        handler(DesktopEnvironment(server: Environment.parse(text?.pieces(separatedBy: "\0") ?? []), systemd: systemd))
      }
    }
  }

  /// What a program needs to open a window there.
  var display: [String: String] { systemd.merging(server) { $1 }.filter { Self.displayNames.contains($0.key) } }

  /// The value of `XDG_CURRENT_DESKTOP`.
  package var desktops: String? { display["XDG_CURRENT_DESKTOP"] ?? Environment["XDG_CURRENT_DESKTOP"] }

  /// `nil` if the desktop names no language.
  package var locale: LocaleVariables? {
    [server, systemd].map { variables in LocaleVariables { variables[$0] } }.first { !$0.languages.isEmpty }
  }
}
