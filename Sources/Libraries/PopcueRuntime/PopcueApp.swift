internal import PopcueBasics
internal import PopcueModel

/// This program as the desktop sees it. Linux only.
///
/// Nothing here has to be set: a desktop entry that is named after ``id`` gives the name, the icon and the way to
/// start the app. For a Flatpak, only its exported entry counts.
public final class PopcueApp: Sendable {
  /// The one instance.
  public static let current: PopcueApp = PopcueApp()

  private init() {}

  /// The name under which requests, categories and settings are kept.
  ///
  /// It starts as `POPCUE_APP_ID`, else the bundle identifier, else the executable's name. Set it before anything else.
  /// In a Flatpak the service goes by the Flatpak's id instead.
  public var id: String {
    get { Runtime.shared.appID.text }
    set { Runtime.shared.update { $0.app = AppID(newValue) } }
  }

  /// The name on popups, in place of the desktop entry's.
  public var name: String? {
    get { Runtime.shared.registration.identity.name.nonEmpty }
    set { Runtime.shared.update { $0.identity.name = newValue ?? "" } }
  }

  /// A themed icon's name or an image's absolute path, in place of the desktop entry's icon.
  public var icon: String? {
    get { Runtime.shared.registration.identity.icon.nonEmpty }
    set { Runtime.shared.update { $0.identity.icon = newValue ?? "" } }
  }

  /// The program and arguments that start this app when a response comes while it is not running.
  public var launchCommand: [String] {
    get { Runtime.shared.registration.identity.launchCommand }
    set { Runtime.shared.update { $0.identity.launchCommand = newValue } }
  }

  /// Whether the app is in front, if it knows.
  ///
  /// Setting it brings Apple's rule: in front, a notification is shown only if the delegate says so in time; behind,
  /// it is shown without asking. While it is `nil` the delegate is asked, and silence means "show it".
  public var isInForeground: Bool? {
    get { Runtime.shared.isInForeground }
    set { Runtime.shared.isInForeground = newValue }
  }

  /// Whether this run was started to handle a response, a quick action or a push.
  public var wasLaunchedForResponse: Bool { Runtime.shared.launchMode != nil }

  /// Whether this run was started only for a push or an action that lacks `.foreground`, and so should open no window.
  public var wasLaunchedInBackground: Bool { Runtime.shared.launchMode == "background" }

  /// Has GLib's default main loop serve the main queue and the main actor, as a GTK app needs.
  ///
  /// Run that loop from a synchronous `main`. After a top-level `await` it would itself be holding up the queue.
  public func serveMainQueueFromGLib() {
    MainQueue.attachToGLib()
  }
}
