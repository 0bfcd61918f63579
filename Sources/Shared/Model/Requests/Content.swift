package import PopcueBasics

package enum InterruptionLevel: String, NamedCase {
  case passive, active
  case timeSensitive = "time-sensitive"
  case critical

  /// Notifications of this level get through quiet hours.
  package var isPressing: Bool { self == .timeSensitive || self == .critical }
}

/// What a notification says and how it presents itself.
package struct Content: Record {
  package var title: String = ""
  package var subtitle: String = ""
  package var body: String = ""
  /// The body is the specification's markup, not literal text.
  package var isMarkup: Bool = false
  /// The body is a program's output, of which the end matters most, and whose colour codes are not text.
  package var isOutput: Bool = false
  /// A themed icon's name, or an absolute path.
  package var icon: String = ""
  package var category: CategoryID = ""
  package var thread: ThreadID = ""
  package var summaryArgument: String = ""
  package var summaryArgumentCount: Int = 1
  package var badge: Int?
  package var sound: Sound?
  package var attachments: [Attachment] = []
  /// A JSON object, or empty. It stays encoded because the bus refuses deep nesting.
  package var userInfo: String = ""
  package var level: InterruptionLevel = .active
  package var relevance: Double = 0
  package var launchImage: String = ""
  package var targetContent: String?
  package var filterCriteria: String?
  /// How long the popup stays up; zero is until answered.
  package var expiry: Span?
  /// A percentage.
  package var progress: Int?
  package var hints: [Hint] = []
  package var isTransient: Bool = false
  /// The sound repeats until the notification is answered.
  package var isAlarm: Bool = false
  package var defaultActionTitle: String = ""
  /// Set for content that is handed to the server as it stands.
  package var verbatim: Verbatim?

  package init() {}

  package var hasText: Bool { !(title.isEmpty && subtitle.isEmpty && body.isEmpty) }
  /// There is something for a popup to show. notify-send's popups need no text: a meter may be only a hint.
  package var isVisible: Bool { hasText || !attachments.isEmpty || verbatim != nil }
  /// There is nothing to show or to play.
  package var isEmpty: Bool { !isVisible && badge == nil && sound == nil }

  package mutating func map(_ field: inout FieldMap) {
    field.openToSandboxes { field in
      field("title", &title)
      field("subtitle", &subtitle)
      field("body", &body)
      field("output", &isOutput)
      field("icon", &icon)
      field("category", &category)
      field("thread", &thread)
      field("summary-argument", &summaryArgument)
      field("summary-argument-count", &summaryArgumentCount, default: 1)
      field("badge", &badge)
      field("sound", &sound)
      field("attachments", &attachments)
      field("user-info", &userInfo)
      field("level", &level, default: .active)
      field("relevance", &relevance, default: 0)
      field("launch-image", &launchImage)
      field("target-content", &targetContent)
      field("filter-criteria", &filterCriteria)
      field("expire", &expiry)
      field("progress", &progress)
      field("transient", &isTransient)
      field("default-label", &defaultActionTitle)
    }
    field("markup", &isMarkup)
    field("alarm", &isAlarm)
    field("hints", &hints)
    field("verbatim", &verbatim)
  }

  package var thumbnail: Attachment? { attachments.first { $0.kind == .image && !$0.hidesThumbnail } }
  package var hasCriticalHint: Bool { hints.contains(Hint(.byte, "urgency", "2")) }

  /// What an alarm with this content plays: its own sound, or else the theme's alarm clock.
  package var alarmSound: Sound {
    var sound = sound ?? Sound()
    if sound.name.isEmpty, sound.file == nil { sound.name = Sound.alarmName }
    return sound
  }

  /// The files that the content names, each with the most bytes that it may hold.
  package var files: [(path: String, limit: Int)] {
    guard icon.isAbsolutePath || sound != nil || !attachments.isEmpty else { return [] }
    var found: [(path: String, limit: Int)] = []
    var copy = self
    copy.relocateFiles { path, limit in
      found.append((path, limit))
      return path
    }
    return found
  }

  package func hasFiles(beyondThoseOf other: Content) -> Bool {
    !Set(files.map(\.path)).isSubset(of: other.files.map(\.path))
  }

  /// Removes each file for which `isLost` returns true, given the file's path and its size limit.
  package mutating func dropFiles(where isLost: (String, Int) -> Bool) {
    relocateFiles { path, limit in isLost(path, limit) ? "" : path }
    attachments.removeAll(where: \.path.isEmpty)
    if sound?.file == "" { sound?.file = nil }
  }

  /// Replaces the path of each file with what `move` returns for that path and its size limit.
  package mutating func relocateFiles(_ move: (String, Int) throws -> String) rethrows {
    if icon.isAbsolutePath { icon = try move(icon, Attachment.Kind.image.sizeLimit) }
    if let path = sound?.file { sound?.file = try move(path, Attachment.Kind.audio.sizeLimit) }
    for (index, attachment) in attachments.enumerated() {
      attachments[index].path = try move(attachment.path, attachment.kind.sizeLimit)
    }
  }
}

/// A hint that is passed to the server as given.
package struct Hint: Record {
  package enum Kind: String, NamedCase { case boolean, int, double, string, byte, variant }

  package var kind: Kind = .string
  package var name: String = ""
  package var text: String = ""

  package init() {}

  package init(_ kind: Kind, _ name: String, _ text: String) {
    self.kind = kind
    self.name = name
    self.text = text
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("type", &kind)
    field("name", &name)
    field("value", &text)
  }

  /// The text read as a boolean.
  package var flag: Bool? { ["true": true, "1": true, "false": false, "0": false][text.lowercased()] }
}
