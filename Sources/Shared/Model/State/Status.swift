package import PopcueBasics

/// What a notification server says of itself.
package struct ServerInformation: Record {
  package var name: String = ""
  package var vendor: String = ""
  package var version: String = ""
  package var capabilities: [String] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("name", &name)
    field("vendor", &vendor)
    field("version", &version)
    field("capabilities", &capabilities)
  }
}

/// What the service says of itself and of the desktop.
package struct ServiceStatus: Record {
  package var version: String = ""
  package var processID: Int = 0
  package var executable: String = ""
  /// The service runs inside an app.
  package var isHosted: Bool = false
  /// The service runs in its systemd unit.
  package var isSupervised: Bool = false
  /// The service is set up to start when the user logs in.
  package var startsAtLogin: Bool = false
  package var store: String = ""
  /// Why the store cannot be written. Empty while it can.
  package var storeProblem: String = ""
  /// How many rows could not be read, and were set aside.
  package var setAsideCount: Int = 0
  package var pendingCount: Int = 0
  package var server: ServerInformation?
  /// What this desktop can show, by the names in `docs/reference/dbus-keys.md`.
  package var abilities: [String: Bool] = [:]
  /// How many buttons the server draws, if it has a limit.
  package var buttonLimit: Int?
  package var isLocked: Bool = false
  /// Why a suspended machine cannot be woken. Empty if it can.
  package var wakeProblem: String = ""
  /// Something is pending that would wake the machine.
  package var wantsWaking: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("version", &version)
    field("pid", &processID)
    field("executable", &executable)
    field("hosted", &isHosted)
    field("supervised", &isSupervised)
    field("starts-at-login", &startsAtLogin)
    field("store", &store)
    field("store-problem", &storeProblem)
    field("set-aside", &setAsideCount)
    field.always("pending", &pendingCount)
    field("server", &server)
    field("abilities", &abilities)
    field("button-limit", &buttonLimit)
    field("locked", &isLocked)
    field("wake-problem", &wakeProblem)
    field("wants-waking", &wantsWaking)
  }
}

extension Failure {
  /// The refusal of `--wake`, given a ``ServiceStatus/wakeProblem``.
  package static func cannotWake(because problem: String) -> Failure {
    Failure(.unavailable, tr("this computer cannot be woken from sleep, since \(tr(recorded: problem))"))
  }
}

/// An app as it is listed for callers.
package struct AppStatus: Record {
  /// How a response reaches the app while it is not running.
  package enum Launcher: String, NamedCase {
    case command
    case desktopEntry = "desktop-entry"
    case none
  }

  package var app: App = App()
  /// The name and icon in use, which may come from the app's desktop entry.
  package var displayName: String = ""
  package var displayIcon: String = ""
  package var launcher: Launcher = .none
  package var isRunning: Bool = false
  package var pendingCount: Int = 0
  package var waitingResponses: Int = 0
  package var deliveredCount: Int = 0
  /// The serial of the app's newest showing in the delivered list.
  package var newestDelivered: Int = 0

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    app.map(&field)
    field("display-name", &displayName)
    field("display-icon", &displayIcon)
    field.always("launcher", &launcher)
    field("running", &isRunning)
    field.always("pending", &pendingCount)
    field.always("waiting-responses", &waitingResponses)
    field("delivered", &deliveredCount)
    field("newest-delivered", &newestDelivered)
  }
}
