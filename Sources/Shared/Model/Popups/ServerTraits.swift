package import PopcueBasics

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

  /// What a server makes of a summary.
  package enum TitleSyntax: Sendable {
    case literal
    case markup
    /// It draws `&` and `<` as entities, except where the summary takes the place of an empty body, as markup.
    case markupOnlyAsBody
  }

  /// How a person gives the default response.
  package enum DefaultAction: Equatable, Sendable {
    case click
    /// A click, and a button as well unless its label is empty. More actions than `most`, this one among them, become
    /// a menu.
    case clickOrButton(most: Int)
    /// A button only. A click on the body is reported as a dismissal.
    case button
  }

  /// Where a server keeps its Do Not Disturb switch.
  package enum QuietSwitch: Equatable, Sendable {
    case inhibitedProperty, dunst, swaync, xfconf, mako, budgie, lxqt
    case setting(schema: String, key: String, whenQuiet: Bool)
  }

  /// Who can say whether a full-screen app is keeping popups from being drawn.
  package enum FullScreenSource: Sendable { case cinnamon, budgie }

  /// How a server treats a banner if it draws one at a time, and lets only a critical one stay for more than seconds.
  /// A critical one is also drawn over a full-screen app.
  package enum Banner: Sendable {
    /// An ordinary banner waits until the person is there to see it. If it is transient, its end is reported.
    case waitsForPerson
    /// An ordinary banner comes and goes, whether or not it can be seen.
    case passes
  }

  package let information: ServerInformation

  // MARK: Text

  package var parsesMarkup: Bool
  package var decodesEntities: Bool = true
  package var titleSyntax: TitleSyntax = .literal
  /// Without a body, it moves the summary there.
  package var needsBody: Bool = false
  /// It turns each line break into a space.
  package var joinsLines: Bool = false
  /// It does so only until the pointer unfolds the popup, and always in its own list.
  package var joinsLinesWhileFolded: Bool = false
  /// Given no icon, it draws a light bulb or an error sign.
  package var drawsStockIcon: Bool = false
  /// Servers that follow version 1.1 of the specification know only the second name.
  package var imageHints: [String] = ["image-path", "image_path"]
  /// It draws the `value` hint as a bar beside the text. Most ignore it, and Xfce draws the bar alone.
  package var drawsProgress: Bool = false

  // MARK: Buttons

  /// How many buttons it draws.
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
  /// The timeout that keeps a popup up.
  package var endlessTimeout: Int32 = 0
  /// The reason that it gives when a person closes a popup.
  package var dismissalReason: Int = 2
  /// A click on one popup closes all of its sender's, but for those with the `resident` hint.
  package var needsResidence: Bool = false
  /// A popup that arrives while another is fading out is never drawn.
  package var pauseAfterClosing: Span = .zero

  // MARK: Sight

  /// `nil` where a popup stays for as long as its timeout says.
  package var banner: Banner?
  /// The bus name that tells how long the person has been idle.
  package var idleMonitor: String?
  package var quietSwitch: QuietSwitch?
  package var fullScreenSource: FullScreenSource?
  /// When Do Not Disturb ends, it draws what it held back.
  package var restoresAfterQuiet: Bool = false
  /// It keeps a popup off a full-screen app only if the popup has a timeout, and then never draws it unless it is
  /// sent again.
  package var dropsUnderFullScreen: Bool = false

  // MARK: Room

  /// One more than this pushes out the app's oldest.
  package var popupsPerApp: Int?
  /// It holds this many for all of Popcue's apps together. One more pushes out the oldest.
  package var popupsInAll: Int?
  /// One more than ``popupsInAll`` expires at once instead.
  package var dropsNewcomers: Bool = false
  /// `Notify` fails while too many popups are open.
  package var refusesWhenFull: Bool = false

  // MARK: Sound

  package var playsSound: Bool
  /// It chimes for every `Notify` that is not of this category, whatever the sound hints say.
  package var silentCategory: String?
  /// It plays a sound only as it draws the popup, and so not while the screen is locked.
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
