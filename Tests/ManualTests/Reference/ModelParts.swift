import PopcueBasics
import PopcueModel
import PopcueTime

@testable import PopcueDesktop
@testable import PopcueExtensions

/// The tables of apps' settings, of notification servers and of the extension protocol.
enum ModelParts {
  /// Each server as it names itself. Where a trait depends on the version, a row stands for each side of the change.
  private static let servers: [(title: String, name: String, vendor: String, version: String)] = [
    ("GNOME before 48", "gnome-shell", "GNOME", "47"), ("GNOME 48 and later", "gnome-shell", "GNOME", "48"),
    ("Plasma", "Plasma", "KDE", "6.3"), ("Cinnamon", "cinnamon", "", "6.4"),
    ("Budgie", "Budgie Notification Server", "", "10.9"), ("dunst", "dunst", "", "1.9"), ("mako", "mako", "", "1.7"),
    ("swaync", "SwayNotificationCenter", "", "0.7"), ("Xfce", "Xfce Notify Daemon", "", "0.7"),
    ("MATE", "Notification Daemon", "MATE", "1.26"), ("LXQt", "lxqt-notificationd", "", "1.2"),
    ("notification-daemon", "Notification Daemon", "GNOME", "3.20"), ("COSMIC", "cosmic-notifications", "", "1.0"),
  ]

  static var all: [String: Generator.Part] {
    [
      "settings": { try $0.table(["Setting", "Values", "Default"], Settings.declaredFields.map(row(ofSetting:))) },
      "servers": { _ in Table.text(["Server", "Buttons", "Progress bar", "Popups that it keeps"], serverRows) },
      "manifest keys": { meanings in
        let rows = Manifest.keysOfFile.map { key, points in
          [key, points == Manifest.Point.allCases ? "all" : points.map(\.rawValue.code).inWords]
        }
        return try meanings.table(["Key", "Points"], rows)
      },
      "keys of a service extension": { _ in (Content.changeableKeys.map(\.code).inWords + ".").paragraph },
      "card elements": { meanings in
        let rows = CardElement.Kind.allCases.map { [$0.rawValue, $0.keys.dropFirst().map(\.code).inWords] }
        return try meanings.table(["Element", "Further keys"], rows.map { [$0[0], $0[1].nonEmpty ?? "none"] })
      },
    ]
  }

  /// The values are as `popcue apps set` spells them.
  private static func row(ofSetting field: DeclaredField) -> [String] {
    let usual = App().effectiveSettings.value[field.key]
    let choices = [Settings.Style.names, Settings.Previews.names].first { $0.contains(usual?.text ?? "") }
    if let choices, let name = usual?.text { return [field.key, choices.map(\.code).asAlternatives, name.code] }
    if case .bool(let isOn)? = usual { return [field.key, "`on` or `off`", isOn ? "`on`" : "`off`"] }
    if let length = usual?.number.flatMap(Span.init(seconds:)) {
      return [field.key, "a length", length.spelling().code]
    }
    return [field.key, "text", "not set"]
  }

  private static var serverRows: [[String]] {
    servers.map { server in
      let traits = ServerTraits(
        .with {
          ($0.name, $0.vendor, $0.version, $0.capabilities) = (server.name, server.vendor, server.version, ["actions"])
        })
      let kept = traits.popupsPerApp.map { "\($0) for each app" } ?? traits.popupsInAll.map { "\($0) in all" }
      return [
        server.title, [0: "none", .max: "all"][traits.buttonLimit] ?? "\(traits.buttonLimit)",
        traits.drawsProgress ? "yes" : "no", kept ?? (traits.refusesWhenFull ? "until it is full" : "no known limit"),
      ]
    }
  }
}
