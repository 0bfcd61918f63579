package import PopcueBasics

/// How a notification server behaves. The defaults are the safe ones for a server that Popcue has never met.
package struct ServerTraits: Equatable, Sendable {
  /// How a server parses a button's label.
  package enum LabelSyntax: Sendable {
    case literal
    /// The label is parsed as markup.
    case markup
    /// `&` marks a keyboard shortcut.
    case mnemonic
    /// The label is markup, and `&` also marks a shortcut, as on Plasma.
    case markupAndMnemonic
  }

  /// How a server parses a popup's title, which `Notify` calls the summary.
  package enum TitleSyntax: Sendable {
    case literal
    case markup
    /// The server draws a title's `&` and `<` as entities, but parses the title as markup when it takes the place of an
    /// empty body.
    case markupOnlyAsBody
  }

  /// How a person gives the default answer.
  package enum DefaultAction: Equatable, Sendable {
    case click
    /// By a click, and also by a button unless the action's label is empty. If there are more than `most` actions,
    /// counting the default one, they become a menu.
    case clickOrButton(most: Int)
    /// By a button only. A click on the body is reported as a dismissal.
    case button
  }

  /// Where a server keeps its Do Not Disturb switch.
  package enum QuietSwitch: Equatable, Sendable {
    case inhibitedProperty, dunst, swaync, xfconf, mako, budgie, lxqt
    case setting(schema: String, key: String, whenQuiet: Bool)
  }

  /// The desktop that can be asked whether a full-screen app is keeping popups from being drawn.
  package enum FullScreenSource: Sendable { case cinnamon, budgie }

  /// How ordinary popups fare on a server that draws one popup at a time, as a banner. On such a server only a critical
  /// banner stays for more than seconds, or is drawn over a full-screen app.
  package enum Banner: Sendable {
    /// An ordinary banner waits until the person is there to see it. The server reports the end of a transient banner.
    case waitsForPerson
    /// An ordinary banner comes and goes, whether or not it can be seen.
    case passes
  }

  package let information: ServerInformation

  // MARK: Text

  package var parsesMarkup: Bool
  package var decodesEntities: Bool = true
  package var titleSyntax: TitleSyntax = .literal
  /// If a popup has no body, the server draws the title as the body.
  package var needsBody: Bool = false
  /// The server turns each line break into a space.
  package var joinsLines: Bool = false
  /// The server turns line breaks into spaces until the pointer unfolds the popup, and always in its own list.
  package var joinsLinesWhileFolded: Bool = false
  /// If a popup has no icon, the server draws a light bulb or an error sign.
  package var drawsStockIcon: Bool = false
  /// The names of the hint that carries an image. Servers that follow version 1.1 of the specification know only the
  /// second.
  package var imageHints: [String] = ["image-path", "image_path"]
  /// The server draws the `value` hint as a bar beside the text. Most servers ignore the hint, and Xfce draws the bar
  /// alone.
  package var drawsProgress: Bool = false

  // MARK: Buttons

  /// How many buttons the server draws.
  package var buttonLimit: Int
  package var defaultAction: DefaultAction = .click
  package var labelSyntax: LabelSyntax = .literal
  package var hasReplyField: Bool
  package var drawsActionIcons: Bool
  /// The action `settings` becomes an icon in the popup's header.
  package var hasSettingsButton: Bool = false
  /// An update in place takes the buttons off a popup.
  package var updateDropsButtons: Bool = false
  /// An update in place hides the buttons of a popup that has no body.
  package var buttonsNeedBody: Bool = false

  // MARK: Closing

  package var timing: TimeoutHandling = .ignored
  /// The timeout that keeps a popup up indefinitely.
  package var endlessTimeout: Int32 = 0
  /// The reason that `NotificationClosed` carries when a person closes a popup.
  package var dismissalReason: Int = 2
  /// A click on one popup closes all of its sender's popups, except those with the `resident` hint.
  package var needsResidence: Bool = false
  /// How long to wait after a popup closes, on a server that never draws a popup that arrives while another is fading
  /// out.
  package var pauseAfterClosing: Span = .zero

  // MARK: Sight

  /// `nil` where a popup stays for as long as its timeout says.
  package var banner: Banner?
  /// The name on the bus that can be asked how long the person has been idle.
  package var idleMonitor: String?
  package var quietSwitch: QuietSwitch?
  package var fullScreenSource: FullScreenSource?
  /// When Do Not Disturb ends, the server draws the popups that it held back.
  package var restoresAfterQuiet: Bool = false
  /// The server is known to draw a critical popup during Do Not Disturb and over a full-screen app.
  package var drawsCriticalAlways: Bool = false
  /// The server keeps a popup off a full-screen app only if the popup has a timeout. It then never draws that popup,
  /// unless the popup is sent again.
  package var dropsUnderFullScreen: Bool = false

  // MARK: Room

  /// How many popups the server keeps for each app. One more pushes out the app's oldest.
  package var popupsPerApp: Int?
  /// How many popups the server keeps for all of Popcue's apps together. One more pushes out the oldest.
  package var popupsInAll: Int?
  /// A new popup beyond ``popupsInAll`` expires at once, instead of pushing out the oldest.
  package var dropsNewcomers: Bool = false
  /// `Notify` fails while too many popups are open.
  package var refusesWhenFull: Bool = false

  // MARK: Sound

  package var playsSound: Bool
  /// The server chimes for every `Notify` that is not of this category, whatever the sound hints say.
  package var silentCategory: String?
  /// The server plays a sound only as it draws the popup, and so not while the screen is locked.
  package var isMuteWhileLocked: Bool = false

  package init(_ information: ServerInformation) {
    self.information = information
    let has = information.capabilities.contains
    parsesMarkup = has("body-markup")
    playsSound = has("sound")
    hasReplyField = has("inline-reply")
    drawsActionIcons = has("action-icons")
    buttonLimit = has("actions") ? .max : 0
    quietSwitch = has("inhibitions") ? .inhibitedProperty : nil
    adjustToKnownServer()
  }
}
