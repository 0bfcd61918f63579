import PopcueBasics

/// The arguments of notify-send, taken apart as GLib's parser would. Errors are in notify-send's words.
struct NotifySendFlags {
  struct Flag: Equatable {
    var letter: Unicode.Scalar?
    let name: String
    var valueName: String?
    let summary: String

    static let urgency: Flag = .init(
      letter: "u", name: "urgency", valueName: "LEVEL", summary: tr("low, normal or critical"))
    static let timeout: Flag = .init(
      letter: "t", name: "expire-time", valueName: "TIME", summary: tr("How long it stays up, in milliseconds"))
    static let app: Flag = .init(
      letter: "a", name: "app-name", valueName: "APP_NAME", summary: tr("The app to speak for"))
    static let icon: Flag = .init(
      letter: "i", name: "icon", valueName: "ICON", summary: tr("A themed icon or an image"))
    static let appIcon: Flag = .init(
      letter: "n", name: "app-icon", valueName: "ICON", summary: tr("The app's own icon"))
    static let category: Flag = .init(
      letter: "c", name: "category", valueName: "TYPE", summary: tr("The server's category"))
    static let transient: Flag = .init(
      letter: "e", name: "transient", summary: tr("Keep it out of lists once its popup has gone"))
    static let hint: Flag = .init(
      letter: "h", name: "hint", valueName: "TYPE:NAME:VALUE",
      summary: tr("A boolean, int, double, string, byte or variant hint"))
    static let printID: Flag = .init(letter: "p", name: "print-id", summary: tr("Print its id"))
    static let idFile: Flag = .init(name: "id-fd", valueName: "FD", summary: tr("Write its id to this descriptor"))
    static let replace: Flag = .init(
      letter: "r", name: "replace-id", valueName: "REPLACE_ID", summary: tr("Replace the one with this id"))
    static let wait: Flag = .init(letter: "w", name: "wait", summary: tr("Wait until it is closed"))
    static let action: Flag = .init(
      letter: "A", name: "action", valueName: "[NAME=]Text",
      summary: tr("A button; wait, and print the NAME or index of the one chosen"))
    static let actionFile: Flag = .init(
      name: "selected-action-fd", valueName: "FD", summary: tr("Also write the chosen action to this descriptor"))
    static let tokenFile: Flag = .init(
      name: "activation-token-fd", valueName: "FD",
      summary: tr("Write the action's activation token to this descriptor"))
    static let version: Flag = .init(letter: "v", name: "version", summary: tr("Print the version"))
    static let help: Flag = .init(letter: "?", name: "help", summary: tr("Show this help"))

    static let all: [Flag] = [
      urgency, timeout, app, icon, appIcon, category, transient, hint, printID, idFile, replace, wait, action,
      actionFile, tokenFile, version, help,
    ]
    static let descriptors: [Flag] = [idFile, actionFile, tokenFile]

    static func == (a: Flag, b: Flag) -> Bool { a.name == b.name }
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
        guard let flag = Flag.all.first(where: { $0.name == name || ($0 == .help && name == "help-all") }) else {
          throw Failure(asNotifySend: "Unknown option \(word)")
        }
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
      guard let flag = Flag.all.first(where: { $0.letter == letter }) else {
        throw Failure(asNotifySend: "Unknown option -\(letters)")
      }
      try require(flag.valueName == nil || !hasTakenValue, "Error parsing option -\(letter)")
      hasTakenValue = hasTakenValue || flag.valueName != nil
      try take(flag, spelled: "-\(letter)", attached: nil, from: &rest)
    }
  }

  private mutating func take(_ flag: Flag, spelled: String, attached: String?, from rest: inout ArraySlice<String>)
    throws
  {
    var value = ""
    if flag.valueName != nil {
      guard let word = attached ?? rest.popFirst() else {
        throw Failure(asNotifySend: "Missing argument for \(spelled)")
      }
      value = word
    }
    if ([.timeout, .replace] + Flag.descriptors).contains(flag) { value = "\(try Self.integer(value, for: spelled))" }
    if flag == .urgency {
      try require(
        ["low", "normal", "critical"].contains(value.lowercased()),
        "Unknown urgency \(value) specified. Known urgency levels: low, normal, critical.")
    }
    given.append((flag, value))
  }

  private static func integer(_ text: String, for flag: String) throws -> Int32 {
    let (number, rest) = text.leadingInteger(base: 0)
    try require(!text.isEmpty && rest.isEmpty, "Cannot parse integer value “\(text)” for \(flag)")
    guard let value = Int32(exactly: number) else {
      throw Failure(asNotifySend: "Integer value “\(text)” for \(flag) out of range")
    }
    return value
  }
}
