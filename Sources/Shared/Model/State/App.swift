package import PopcueBasics

package enum Authorization: String, NamedCase {
  case notDetermined = "not-determined"
  case denied, authorized, provisional
}

/// Something that an app asks to be allowed.
package enum Permission: String, NamedCase {
  case alert, sound, badge, critical, provisional
  /// The app has a settings screen of its own.
  case settings
}

/// The user's choices for an app. A setting that the user has not chosen is `nil`.
package struct Settings: Record {
  package enum Style: String, NamedCase { case automatic, quiet, temporary, persistent }
  package enum Previews: String, NamedCase { case always, unlocked, never }

  package static let usualSnooze: Span = .minutes(10)

  package var style: Style?
  package var previews: Previews?
  package var sound: Bool?
  /// The name, in the sound theme, of the app's default sound. Empty leaves the choice to the theme.
  package var defaultSound: String?
  /// How long the stock Snooze button of the app's reminders snoozes for.
  package var snooze: Span?
  package var badge: Bool?
  package var critical: Bool?
  package var timeSensitive: Bool?
  /// Whether popups appear while the screen is locked.
  package var lockScreen: Bool?
  /// Whether notifications stay in the delivered list once their popup has gone.
  package var list: Bool?
  /// Whether the app gets pushes and messages at all.
  package var push: Bool?
  /// The ntfy server that the app registers with, whichever server the app asks for. Empty leaves the choice to the
  /// app.
  package var pushServer: String?
  /// Whether all of the app's notifications go to the phone when they are unanswered.
  package var phone: Bool?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("style", &style)
    field("previews", &previews)
    field("sound", &sound)
    field("default-sound", &defaultSound)
    field("snooze", &snooze)
    field("badge", &badge)
    field("critical", &critical)
    field("time-sensitive", &timeSensitive)
    field("lock-screen", &lockScreen)
    field("list", &list)
    field("push", &push)
    field("push-server", &pushServer)
    field("phone", &phone)
  }

  package func validate() throws {
    try require(snooze ?? Self.usualSnooze > .zero, tr("a snooze must be longer than 0"))
    try Limits.check(exact: defaultSound ?? "", tr("the default sound's name"), bytes: Limits.identifierBytes)
  }

  /// These settings with every choice that `changes` makes.
  package func merging(_ changes: Settings) throws -> Settings {
    try Settings(.fields((value.fields ?? [:]).merging(changes.value.fields ?? [:]) { $1 }), strict: false)
  }
}

/// How an app presents itself, and how it is started.
package struct Identity: Record {
  package var name: String = ""
  package var icon: String = ""
  package var launchCommand: [String] = []
  /// The folder of the app's program, beside which the app's strings and sounds are found.
  package var programFolder: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("name", &name)
    field("icon", &icon)
    field("launch", &launchCommand)
    field("program-folder", &programFolder)
  }

  package func validate() throws {
    try Limits.check(name, tr("the app's name"), bytes: Limits.identifierBytes)
    try Limits.check(exact: icon, tr("the app's icon"), bytes: Limits.titleBytes)
    try Limits.check(exact: programFolder, tr("the program's folder"), bytes: Limits.titleBytes)
    try Limits.check(exact: launchCommand.joined(separator: " "), tr("the launch command"), bytes: Limits.bodyBytes)
  }
}

/// What is stored about an app.
package struct App: Record {
  package var id: AppID = ""
  package var identity: Identity = Identity()
  package var authorization: Authorization = .notDetermined
  package var granted: [Permission] = []
  /// The permissions that an unanswered authorization prompt asks for.
  package var asked: [Permission] = []
  /// The user allowed the app ahead of time, so whatever it asks for is granted.
  package var isTrusted: Bool = false
  /// The app has connected to receive responses before, so responses are kept for it.
  package var takesResponses: Bool = false
  package var settings: Settings = Settings()
  package var badgeCount: Int = 0
  /// The holidays that were planned for all of the app's requests or for a list of them, soonest first.
  package var holidays: [Holiday] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &id)
    identity.map(&field)
    field.always("authorization", &authorization)
    field("granted", &granted)
    field("asked", &asked)
    field("trusted", &isTrusted)
    field("takes-responses", &takesResponses)
    settings.map(&field)
    field("badge-count", &badgeCount)
    field("holidays", &holidays)
  }

  /// The app has used the Swift API, and so has only the permissions that it was granted.
  package var usesLibrary: Bool { takesResponses || !granted.isEmpty || !asked.isEmpty }

  /// The user's choices, with the values that apply where the user has made no choice.
  package var effectiveSettings: Settings {
    var effective = settings
    let has = { (permission: Permission) in allows(permission, needingAuthorization: usesLibrary) }
    effective.style = settings.style ?? .automatic
    effective.previews = settings.previews ?? .unlocked
    effective.sound = has(.sound)
    effective.defaultSound = settings.defaultSound ?? ""
    effective.snooze = settings.snooze ?? Settings.usualSnooze
    effective.badge = has(.badge)
    effective.critical = has(.critical)
    effective.timeSensitive = settings.timeSensitive ?? true
    effective.lockScreen = settings.lockScreen ?? true
    effective.list = settings.list ?? true
    effective.push = settings.push ?? true
    effective.phone = settings.phone ?? false
    return effective
  }

  /// Whether a request may be added at all.
  package func admits(needingAuthorization: Bool) -> Bool {
    authorization != .denied && !(needingAuthorization && authorization == .notDetermined)
  }

  /// Whether the app has a permission. The user's choice decides if there is one. Otherwise the permission has to have
  /// been granted, if the request needs authorization.
  package func allows(_ permission: Permission, needingAuthorization: Bool) -> Bool {
    guard admits(needingAuthorization: needingAuthorization) else { return false }
    let choice: Bool? =
      switch permission {
      case .alert: settings.style.flatMap { $0 == .automatic ? nil : $0 != .quiet }
      case .sound: settings.sound
      case .badge: settings.badge
      case .critical: settings.critical
      case .provisional, .settings: granted.contains(permission)
      }
    return choice ?? (!needingAuthorization || granted.contains(permission) || (isTrusted && permission != .critical))
  }
}
