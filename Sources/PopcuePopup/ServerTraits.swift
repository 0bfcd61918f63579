package import PopcueModel

/// How a notification server behaves. The defaults are the safe ones for a server that Popcue has never met.
package struct ServerTraits: Equatable, Sendable {
  /// What a server makes of a button's label.
  package enum LabelSyntax: Sendable {
    case literal
    /// Parsed as markup.
    case markup
    /// `&` marks a keyboard shortcut.
    case mnemonic
    /// Both at once, as on Plasma.
    case markupAndMnemonic
  }

  /// Where a server keeps its Do Not Disturb switch.
  package enum QuietSwitch: Sendable { case inhibitedProperty, dunst, swaync, xfconf, mako }

  package let information: ServerInformation
  package var parsesMarkup: Bool
  package var playsSound: Bool
  package var hasReplyField: Bool
  package var drawsActionIcons: Bool
  /// How many buttons it draws.
  package var buttonLimit: Int
  /// The default action takes up a button.
  package var drawsDefaultAction: Bool = false
  package var labelSyntax: LabelSyntax = .literal
  /// It takes a popup down when its time is up, and says so.
  package var reportsExpiry: Bool = false
  /// One more than this pushes out the app's oldest.
  package var popupsPerApp: Int?
  /// `Notify` fails while too many popups are open.
  package var refusesWhenFull: Bool = false
  /// Servers that follow version 1.1 of the specification know only the second name.
  package var imageHints: [String] = ["image-path", "image_path"]
  /// It draws the `value` hint as a bar beside the text. Most ignore it, and Xfce draws the bar alone.
  package var drawsProgress: Bool = true
  /// An update in place takes the buttons off a popup.
  package var updateDropsButtons: Bool = false
  /// An update in place hides the buttons of a popup that has no body.
  package var buttonsNeedBody: Bool = false
  /// A popup that arrives while another is fading out is never drawn.
  package var pauseAfterClosing: Span = .zero
  /// The action `settings` becomes an icon in the popup's header.
  package var hasSettingsButton: Bool = false
  package var quietSwitch: QuietSwitch?

  package init(_ information: ServerInformation) {
    self.information = information
    let has = information.capabilities.contains
    parsesMarkup = has("body-markup")
    playsSound = has("sound")
    hasReplyField = has("inline-reply")
    drawsActionIcons = has("action-icons")
    buttonLimit = has("actions") ? .max : 0
    quietSwitch = has("inhibitions") ? .inhibitedProperty : nil
    let version = information.version.pieces(separatedBy: ".").map { Int($0.prefix(while: \.isNumber)) ?? 0 }
    Self.known.first { $0.name == information.name && $0.vendor ?? information.vendor == information.vendor }?
      .adjust(&self, version)
  }

  private typealias Adjustment = @Sendable (inout ServerTraits, _ version: [Int]) -> Void

  /// What capabilities do not tell. `docs/desktops.md` has the measurements.
  private static let known: [(name: String, vendor: String?, adjust: Adjustment)] = [
    (
      "gnome-shell", nil,
      { traits, version in
        traits.buttonLimit = 3
        traits.drawsProgress = false
        traits.updateDropsButtons = version.lexicographicallyPrecedes([46])
        traits.popupsPerApp = version.lexicographicallyPrecedes([48]) ? 3 : 10
      }
    ),
    (
      "Plasma", nil,
      { traits, version in
        traits.labelSyntax = .markupAndMnemonic
        traits.reportsExpiry = version.lexicographicallyPrecedes([6, 4])
        traits.hasSettingsButton = true
        traits.drawsProgress = false
      }
    ),
    (
      "dunst", nil,
      { traits, _ in
        traits.buttonLimit = 0
        traits.reportsExpiry = true
        traits.quietSwitch = .dunst
      }
    ),
    (
      "mako", nil,
      { traits, _ in
        traits.buttonLimit = 0
        traits.reportsExpiry = true
        traits.quietSwitch = .mako
      }
    ),
    // Its reply field is advertised, but off unless the user turns it on.
    (
      "SwayNotificationCenter", nil,
      { traits, _ in
        traits.hasReplyField = false
        traits.quietSwitch = .swaync
        traits.pauseAfterClosing = .milliseconds(500)
      }
    ),
    (
      "Xfce Notify Daemon", nil,
      { traits, _ in
        traits.drawsDefaultAction = true
        traits.reportsExpiry = true
        traits.quietSwitch = .xfconf
        traits.drawsProgress = false
      }
    ),
    (
      "Notification Daemon", "MATE",
      { traits, _ in
        traits.labelSyntax = .markup
        traits.reportsExpiry = true
        traits.refusesWhenFull = true
        traits.buttonsNeedBody = true
        traits.drawsProgress = false
      }
    ),
    (
      "Notification Daemon", "GNOME",
      { traits, _ in
        traits.labelSyntax = .markup
        traits.refusesWhenFull = true
        traits.drawsProgress = false
      }
    ),
    (
      "lxqt-notificationd", nil,
      { traits, _ in
        traits.drawsDefaultAction = true
        traits.labelSyntax = .mnemonic
        traits.reportsExpiry = true
        // Given both names, it draws no image.
        traits.imageHints = ["image_path"]
        traits.drawsProgress = false
      }
    ),
  ]
}
