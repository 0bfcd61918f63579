internal import PopcueBasics

/// Reads bytes from the front of some text. A read that fails consumes nothing.
package struct Scanner {
  private var rest: ArraySlice<UInt8>

  package init(_ text: String) {
    rest = Array(text.utf8)[...]
  }

  package var isAtEnd: Bool { rest.isEmpty }

  package mutating func skip(_ literal: String) -> Bool {
    guard rest.starts(with: literal.utf8) else { return false }
    rest = rest.dropFirst(literal.utf8.count)
    return true
  }

  /// `letters` are in lower case.
  package mutating func skip(inAnyCase letters: String) -> Bool {
    guard rest.starts(with: letters.utf8, by: { $0.isLetter && $0 | 0x20 == $1 }) else { return false }
    rest = rest.dropFirst(letters.utf8.count)
    return true
  }

  package mutating func skip(anyOf literals: String...) -> Bool {
    literals.contains { skip($0) }
  }

  package mutating func take(while matches: (UInt8) -> Bool) -> String {
    let run = rest.prefix(while: matches)
    rest = rest.dropFirst(run.count)
    return String(decoding: run, as: UTF8.self)
  }

  package mutating func skipSpaces() {
    _ = take { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") }
  }

  /// Runs `read`, and puts back what it consumed if it returns `nil`.
  package mutating func attempt<T>(_ read: (inout Scanner) -> T?) -> T? {
    var copy = self
    guard let result = read(&copy) else { return nil }
    self = copy
    return result
  }

  package mutating func integer(in range: ClosedRange<Int> = 0...Int.max, digits: ClosedRange<Int> = 1...15) -> Int? {
    attempt { scanner in
      let text = scanner.take(while: \.isDigit)
      return Int(text).flatMap { digits.contains(text.count) && range.contains($0) ? $0 : nil }
    }
  }

  /// A number with a point or a comma before its fraction.
  package mutating func decimal() -> Double? {
    let whole = take(while: \.isDigit)
    let fraction = attempt { $0.skip(anyOf: ".", ",") ? $0.take(while: \.isDigit).nonEmpty : nil }
    return whole.isEmpty && fraction == nil ? nil : Double("0\(whole).\(fraction ?? "0")")
  }

  /// The value of the next whole word, in lower case, if `meaning` knows it.
  package mutating func word<T>(_ meaning: (String) -> T?) -> T? {
    attempt { meaning($0.take(while: \.isLetter).lowercased()) }
  }

  package mutating func takeByte() -> String {
    defer { rest = rest.dropFirst() }
    return String(decoding: rest.prefix(1), as: UTF8.self)
  }

  /// What has been consumed since this scanner was `earlier`.
  package func text(since earlier: Scanner) -> String {
    String(decoding: earlier.rest[..<rest.startIndex], as: UTF8.self)
  }
}
