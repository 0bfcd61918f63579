package import PopcueModel
package import PopcueTime

/// What the scheduler may ask about the machine.
package protocol HostEnvironment {
  func zone(named name: String) throws -> Zone
  /// The name and icon in an app's desktop entry, if it has one.
  func desktopEntry(of app: String) -> Identity?
  /// Whether the full view and the centre can be opened.
  var hasWindows: Bool { get }
}
