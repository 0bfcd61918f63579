internal import PopcueBasics

private let symbolIcons: [String: String] = [
  "trash": "edit-delete", "checkmark": "object-select", "xmark": "window-close", "pencil": "document-edit",
  "square.and.pencil": "document-edit", "plus": "list-add", "minus": "list-remove", "alarm": "alarm", "clock": "alarm",
  "zzz": "alarm", "play": "media-playback-start", "pause": "media-playback-pause", "stop": "media-playback-stop",
  "forward": "media-skip-forward", "backward": "media-skip-backward", "arrow.clockwise": "view-refresh",
  "arrowshape.turn.up.left": "mail-reply-sender", "paperplane": "mail-send", "envelope": "mail-unread",
  "phone": "call-start", "phone.down": "call-stop", "star": "starred", "folder": "folder", "gear": "emblem-system",
  "magnifyingglass": "edit-find", "calendar": "x-office-calendar",
]

/// The freedesktop.org name for an action's icon. A name that looks like one is kept, and that of a common SF Symbol is
/// converted. Any other name gives `nil`, and the button keeps its label.
package func themedIcon(_ name: String) -> String? {
  guard !name.utf8.contains(UInt8(ascii: "-")) else { return name }
  let stem = name.pieces(separatedBy: ".").filter { $0 != "fill" && $0 != "circle" }
  return symbolIcons[stem.joined(separator: ".")]
}
