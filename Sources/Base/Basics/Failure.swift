/// Why something was refused, in words meant for the person who asked.
package struct Failure: Error, Hashable, Sendable, CustomStringConvertible {
  /// The raw value is the last part of the D-Bus error name.
  package enum Code: String, NamedCase {
    case invalid = "Invalid"
    case overLimit = "OverLimit"
    case neverFires = "NeverFires"
    case noContent = "NoContent"
    case badFile = "BadFile"
    case notAllowed = "NotAllowed"
    case unknownID = "UnknownID"
    case storage = "Storage"
    case unavailable = "Unavailable"
  }

  package var code: Code
  /// The ``description`` without its advice.
  package var message: String
  /// The advice crosses the bus only as words in the description.
  package var advice: Advice?
  /// The unknown key that a record was refused for, unless the key was in a nested record. It does not cross the bus.
  package private(set) var unknownKey: String?

  package init(_ code: Code, _ message: String, advice: Advice? = nil) {
    self.code = code
    self.message = message
    self.advice = advice
  }

  package var description: String { message + (advice?.inWords() ?? "") }

  package init(_ error: any Error) {
    self = error as? Failure ?? Failure(.unavailable, "\(error)")
  }

  package init(unknownKey key: String, known: [String]) {
    self.init(.invalid, tr("unknown key \(key.quoted).") + key.suggestion(from: known))
    unknownKey = key
  }

  package init(tooLarge number: String, limit: Int) {
    self.init(.overLimit, tr("\(number.quoted) is too large: the limit is \(limit)"))
  }

  /// What `body` threw, if anything.
  package static func catching(_ body: () throws -> Void) -> Failure? {
    do { try body() } catch { return Failure(error) }
    return nil
  }

  /// Runs `body`, and says in any failure where it arose.
  package static func naming<T>(_ place: @autoclosure () -> String, _ body: () throws -> T) throws -> T {
    do { return try body() } catch { throw Failure(error).at(place()) }
  }

  /// The same failure, saying where it arose.
  package func at(_ place: String) -> Failure {
    Failure(code, tr("\(place): \(message)"), advice: advice)
  }
}

extension Result where Failure == PopcueBasics.Failure {
  /// The result of `body`, with any error that it throws turned into a `Failure`.
  package static func of(_ body: () throws -> Success) -> Self {
    do { return .success(try body()) } catch { return .failure(Failure(error)) }
  }
}
