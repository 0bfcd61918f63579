internal import PopcueBasics
package import PopcueModel
package import PopcueTime

/// What the scheduler may ask about the machine.
package protocol HostEnvironment {
  func zone(named name: String) throws -> Zone
  /// The name and icon in an app's desktop entry, if it has one.
  func desktopEntry(of app: AppID) -> Identity?
  /// Whether the full view and the centre can be opened.
  var hasWindows: Bool { get }
  /// Whether `popcue` is installed, so that the user can be told to run it.
  var hasCommand: Bool { get }
  /// Every installed extension, including the faulty ones, in order of name.
  var manifests: [Manifest] { get }
  /// The text for a key in the app's strings, in the user's language.
  func translation(of key: String, for app: App) -> String?
  /// The path of one of the app's own sounds.
  func soundFile(named name: String, for app: App) -> String?
  func hasThemedSound(named name: String) -> Bool
  /// Whether a caller is waiting at this moment for the answer to `key`.
  func isAwaited(_ key: Key) -> Bool
  /// Letters that nobody can guess. The machine supplies them so that a simulation can be repeated from its seed.
  func secret(length: Int) -> String
}

extension HostEnvironment {
  package func secret(length: Int) -> String { randomLetters(length) }
}
