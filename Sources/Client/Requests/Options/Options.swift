package import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases

/// The options that were given, in order.
package struct Options: Sendable {
  package var given: [(option: Option, value: String)] = []
  /// Each `--no-OPTION`, with the one value that it names, if any.
  package var removed: [(option: Option, value: String?)] = []

  package init() {}

  package func has(_ option: Option) -> Bool { given.contains { $0.option == option } }

  /// The last value, so that a later option overrides an alias's.
  package subscript(option: Option) -> String? { given.last { $0.option == option }?.value }

  /// The last value, read by `parse`. A failure names the option.
  package func value<T>(_ option: Option, _ parse: (String) throws -> T) throws -> T? {
    try self[option].map { text in try option.reading { try parse(text) } }
  }

  package func without(_ options: [Option]) -> Options {
    var rest = self
    rest.given.removeAll { options.contains($0.option) }
    return rest
  }

  func values<T>(_ option: Option, _ parse: (String) throws -> T) throws -> [T] {
    try given.filter { $0.option == option }.map { item in try option.reading { try parse(item.value) } }
  }

  package func span(_ option: Option) throws -> Span? { try value(option, Span.init(spelling:)) }

  package func count(_ option: Option, atMost limit: Int = Limits.largestCount) throws -> Int? {
    try value(option) { try Int(counting: $0, atMost: limit) }
  }

  /// Refuses too many of some options before any of them is read.
  func limit(_ options: [Option], to limit: Int, _ complaint: String) throws {
    try Limits.check(count: given.count { options.contains($0.option) }, complaint, atMost: limit)
  }

  /// Each `KEY=VALUE` of an option.
  func pairs(_ option: Option) throws -> [(key: String, value: String)] {
    try values(option) { text in
      guard let (key, value) = text.splitOnce(at: "="), !key.isEmpty else {
        throw Failure(.invalid, tr("expected \(option.valueName ?? ""), found \(text.quoted)"))
      }
      return (key, value)
    }
  }
}

extension Option {
  func reading<T>(_ body: () throws -> T) throws -> T {
    try Failure.naming(spelling, body)
  }
}

extension Int {
  package init(counting text: String, atMost limit: Int = Limits.largestCount) throws {
    // As a `Double`, a number that is too large even for `Int` can still be told from text that is no number.
    if text.trimmed.utf8.first?.isDigit == true, Double(text.trimmed) ?? 0 > Double(limit) {
      throw Failure(tooLarge: text, limit: limit)
    }
    guard let number = Int(text.trimmed), (0...limit).contains(number) else {
      throw Failure(.invalid, tr("expected a whole number from 0 up, found \(text.quoted)"))
    }
    self = number
  }
}

extension String {
  /// What this word stands for among `choices`, in any letter case.
  package func choice<T>(among choices: KeyValuePairs<String, T>) throws -> T {
    if let match = choices.first(where: { $0.key == lowercased() }) { return match.value }
    let names = choices.map(\.key)
    let list = names.joined(separator: ", ")
    throw Failure(.invalid, tr("\(quoted) is not one of \(list).") + suggestion(from: names))
  }
}
