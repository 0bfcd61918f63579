import PopcueBasics

/// The arguments of notify-send, taken apart as GLib's parser would. Errors are in notify-send's words.
struct NotifySendFlags {
  struct Flag: Equatable {
    var letter: Unicode.Scalar?
    let name: String
    var valueName: String?
    let summary: String

    static let urgency: Flag = .init(
      letter: "u", name: "urgency", valueName: "LEVEL", summary: "low, normal or critical")
    static let timeout: Flag = .init(
      letter: "t", name: "expire-time", valueName: "TIME", summary: "How long it stays up, in milliseconds")
    static let app: Flag = .init(letter: "a", name: "app-name", valueName: "APP_NAME", summary: "The app to speak for")
    static let icon: Flag = .init(letter: "i", name: "icon", valueName: "ICON", summary: "A themed icon or an image")
    static let appIcon: Flag = .init(letter: "n", name: "app-icon", valueName: "ICON", summary: "The app's own icon")
    static let category: Flag = .init(
      letter: "c", name: "category", valueName: "TYPE", summary: "The server's category")
    static let transient: Flag = .init(
      letter: "e", name: "transient", summary: "Keep it out of lists once its popup has gone")
    static let hint: Flag = .init(
      letter: "h", name: "hint", valueName: "TYPE:NAME:VALUE",
      summary: "A boolean, int, double, string, byte or variant hint")
    static let printID: Flag = .init(letter: "p", name: "print-id", summary: "Print its id")
    static let idFile: Flag = .init(name: "id-fd", valueName: "FD", summary: "Write its id to this descriptor")
    static let replace: Flag = .init(
      letter: "r", name: "replace-id", valueName: "REPLACE_ID", summary: "Replace the one with this id")
    static let wait: Flag = .init(letter: "w", name: "wait", summary: "Wait until it is closed")
    static let action: Flag = .init(
      letter: "A", name: "action", valueName: "[NAME=]Text",
      summary: "A button; wait, and print the NAME or index of the one chosen")
    static let actionFile: Flag = .init(
      name: "selected-action-fd", valueName: "FD", summary: "Also write the chosen action to this descriptor")
    static let tokenFile: Flag = .init(
      name: "activation-token-fd", valueName: "FD", summary: "Write the action's activation token to this descriptor")
    static let version: Flag = .init(letter: "v", name: "version", summary: "Print the version")
    static let help: Flag = .init(letter: "?", name: "help", summary: "Show this help")

    static let all: [Flag] = [
      urgency, timeout, app, icon, appIcon, category, transient, hint, printID, idFile, replace, wait, action,
      actionFile, tokenFile, version, help,
    ]
    static let descriptors: [Flag] = [idFile, actionFile, tokenFile]
  }

  private(set) var operands: [String] = []
  private var given: [(flag: Flag, value: String)] = []

  init(_ arguments: [String]) throws {
    var rest = arguments[...]
    while !has(.help), let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        return
      } else if let long = word.removingPrefix("--") {
        let (name, attached): (String, String?) = long.splitOnce(at: "=").map { ($0.head, $0.tail) } ?? (long, nil)
        let flag = try Flag.all.first { $0.name == name || ($0 == .help && name == "help-all") }.required(
          tr("Unknown option \(word)"))
        try take(flag, spelled: "--" + name, attached: attached, from: &rest)
      } else if let letters = word.removingPrefix("-"), !letters.isEmpty {
        try take(letters: letters, from: &rest)
      } else {
        operands.append(word)
      }
    }
  }

  func has(_ flag: Flag) -> Bool { given.contains { $0.flag == flag } }
  func values(_ flag: Flag) -> [String] { given.filter { $0.flag == flag }.map(\.value) }
  subscript(flag: Flag) -> String? { values(flag).last }
  func number(_ flag: Flag) -> Int? { self[flag].flatMap { Int($0) } }

  /// A value is always the next word, so only one of several letters can take one.
  private mutating func take(letters: String, from rest: inout ArraySlice<String>) throws {
    var hasTakenValue = false
    for letter in letters.unicodeScalars where !has(.help) {
      let flag = try Flag.all.first { $0.letter == letter }.required(tr("Unknown option -\(letters)"))
      try require(flag.valueName == nil || !hasTakenValue, tr("Error parsing option -\(letter)"))
      hasTakenValue = hasTakenValue || flag.valueName != nil
      try take(flag, spelled: "-\(letter)", attached: nil, from: &rest)
    }
  }

  private mutating func take(_ flag: Flag, spelled: String, attached: String?, from rest: inout ArraySlice<String>)
    throws
  {
    var value =
      try flag.valueName == nil ? "" : (attached ?? rest.popFirst()).required(tr("Missing argument for \(spelled)"))
    if ([.timeout, .replace] + Flag.descriptors).contains(flag) { value = "\(try Self.integer(value, for: spelled))" }
    if flag == .urgency {
      try require(
        ["low", "normal", "critical"].contains(value.lowercased()),
        tr("Unknown urgency \(value) specified. Known urgency levels: low, normal, critical."))
    }
    given.append((flag, value))
  }

  private static func integer(_ text: String, for flag: String) throws -> Int32 {
    let (number, rest) = text.leadingInteger(base: 0)
    try require(!text.isEmpty && rest.isEmpty, tr("Cannot parse integer value “\(text)” for \(flag)"))
    return try Int32(exactly: number).required(tr("Integer value “\(text)” for \(flag) out of range"))
  }
}
