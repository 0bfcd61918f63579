internal import PopcueBasics
internal import PopcueSystem

/// The popups that evolution-data-server shows by itself, which would come on top of Popcue's for the same events.
package enum EvolutionPopups {
  private static let setting = ["org.gnome.evolution-data-server.calendar", "notify-enable-display"]

  package static let commandToTurnOff: [String] = ["gsettings", "set"] + setting + ["false"]

  package static var areOn: Bool { output(of: ["gsettings", "get"] + setting) == "true" }

  /// Call this only if the person has asked for it, since the setting is not Popcue's own.
  package static func turnOff() throws {
    guard output(of: commandToTurnOff) != nil, !areOn else {
      throw Failure(.unavailable, tr("gsettings could not turn off Evolution's popups"))
    }
  }

  private static func output(of command: [String]) -> String? {
    guard let file = try? OpenFile.inMemory() else { return nil }
    var launch = Launch(command)
    launch.streams[1] = file.descriptor
    guard (try? launch.start().wait().status) == 0 else { return nil }
    return (try? file.read(at: 0)).map { String(decoding: $0, as: UTF8.self).trimmed }
  }
}
