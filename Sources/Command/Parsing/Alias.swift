import PopcueBasics
import PopcueRequests

/// One of notify-send's flags, as another spelling of an option.
struct Alias: Sendable {
  static let all: [Alias] = [
    Alias(spellings: ["-u"], option: .urgency), Alias(spellings: ["-a", "--app-name"], option: .app),
    Alias(spellings: ["-i"], option: .icon), Alias(spellings: ["-e"], option: .transient), hint,
    Alias(spellings: ["-c"], option: .hint, own: ("TYPE", tr("The server's category, such as email.arrived"))) {
      "string:category:" + $0
    },
    Alias(
      spellings: ["-t", "--expire-time"], option: .expire,
      own: ("MS", tr("As --expire, in milliseconds; 0 is never, and -1 the usual time"))
    ) { text in
      guard let count = Int(text) else { return text }
      return count < 0 ? nil : count == 0 ? "never" : "\(count)ms"
    },
  ]

  private static let hint = Alias(spellings: ["-h"], option: .hint)

  let spellings: [String]
  let option: Option
  /// For help, where its value is not the option's.
  var own: (valueName: String, summary: String)?
  /// The option's value for this flag's. `nil` leaves the option out.
  var translate: @Sendable (String) -> String? = { $0 }

  var valueName: String? { own?.valueName ?? option.valueName }
  var synopsis: String { spellings.joined(separator: ", ") + (valueName.map { " " + $0 } ?? "") }
  var summary: String { own?.summary ?? tr("As \(option.spelling)") }

  /// `-h` asks for help, unless a hint follows it.
  static func spelled(_ spelling: String, before next: String?) -> Alias? {
    guard spelling == "-h" else { return all.first { $0.spellings.contains(spelling) } }
    let type = next?.splitOnce(at: ":")?.head ?? ""
    return !type.isEmpty && type.utf8.allSatisfy(\.isLetter) ? hint : nil
  }
}
