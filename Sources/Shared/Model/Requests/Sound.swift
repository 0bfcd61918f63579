package import PopcueBasics

package struct Sound: Record {
  package static let alarmName: String = "alarm-clock-elapsed"
  /// The short names that the editor and the command line share, each with its name in the sound theme.
  package static let shortNames: KeyValuePairs<String, String> = [
    "default": "", "alarm": alarmName, "bell": "bell", "complete": "complete",
    "message": "message-new-instant",
  ]

  /// A name from the sound theme. With neither a name nor a file, the default sound plays.
  package var name: String = ""
  package var file: String?
  package var isCritical: Bool = false
  package var isRingtone: Bool = false
  package var volume: Double = 1

  package init() {}

  package init(named name: String) {
    self.name = name
  }

  /// The sound's short name if it has one, and otherwise its name in the theme.
  package var shortName: String { Self.shortNames.first { $0.value == name }?.key ?? name }

  package mutating func map(_ field: inout FieldMap) {
    field("name", &name)
    field("file", &file)
    field("critical", &isCritical)
    field("ringtone", &isRingtone)
    field("volume", &volume, default: 1)
  }
}
