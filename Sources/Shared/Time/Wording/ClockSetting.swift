internal import PopcueBasics
internal import PopcueSystem

/// The choice between 12 and 24 hours that GNOME and Cinnamon keep apart from the locale. Other desktops have none.
package struct ClockSetting: Sendable {
  /// Where a desktop keeps it in GSettings.
  package struct Key: Sendable {
    package static let gnome: Key = Key(schema: "org.gnome.desktop.interface", name: "clock-format", twelve: "'12h'")
    package static let cinnamon: Key = Key(
      schema: "org.cinnamon.desktop.interface", name: "clock-use-24h", twelve: "false")

    package let schema: String
    package let name: String
    fileprivate let twelve: String

    /// `desktops` is a value of `XDG_CURRENT_DESKTOP`.
    package static func of(_ desktops: String?) -> Key? {
      let names = desktops?.pieces(separatedBy: ":") ?? []
      return names.contains("X-Cinnamon") ? cinnamon : names.contains("GNOME") ? gnome : nil
    }

    /// `value` is as `gsettings get` prints it.
    package func cycle(for value: String) -> HourCycle { value == twelve ? .twelve : .twentyFour }
  }

  private static let patience: Span = .seconds(1)
  private static let shared = Locked(ClockSetting(key: Key.of(Environment["XDG_CURRENT_DESKTOP"])))

  private let key: Key?
  private var cycle: HourCycle?
  private var stamps: [FileStamp?] = []
  private var nextLook: Span = .zero

  /// `nil` leaves it to the locale.
  static var current: HourCycle? { shared.withLock { $0.read() } }

  /// For the service, whose own variables may not be the desktop's.
  package static func follow(desktops: String?) {
    shared.withLock { $0 = ClockSetting(key: Key.of(desktops)) }
  }

  /// For a program that has GIO, and so reads the setting itself.
  package static func fix(at cycle: HourCycle?) {
    shared.withLock { $0 = ClockSetting(key: nil, cycle: cycle) }
  }

  /// Asks again only when the settings have been written, and looks at that no more than once a second.
  private mutating func read() -> HourCycle? {
    guard let key, SystemClock.uptime >= nextLook else { return cycle }
    nextLook = SystemClock.uptime + .seconds(1)
    let latest = Environment.settingsFiles.map(Files.stamp)
    if latest != stamps { (stamps, cycle) = (latest, try? Self.ask(for: key)) }
    return cycle
  }

  /// This runs `gsettings`, since linking GIO would slow the start of every command.
  private static func ask(for key: Key) throws -> HourCycle? {
    let (reading, writing) = try OpenFile.pipe()
    var launch = Launch(["/bin/sh", "-c", #"gsettings get "$0" "$1" || echo"#, key.schema, key.name])
    launch.streams[1] = writing.descriptor
    try withExtendedLifetime(writing) { try launch.start().whenEnded() }
    guard !awaitReadiness(reading: [reading.descriptor], timeout: patience).isEmpty else { return nil }
    return try reading.read().lastLine?.nonEmpty.map(key.cycle)
  }
}
