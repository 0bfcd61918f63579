internal import CPopcueICal
internal import PopcueBasics

/// A line whose parameters, quotes and escapes libical has read.
final class Property {
  /// No title or list of parameters is this long, and a link comes early in a description.
  private static let longestLine = 256 << 10

  private let property: OpaquePointer

  /// Returns `nil` if the line is malformed or has no value.
  convenience init?(_ line: ContentLine) {
    let bytes = line.raw.unfolded.prefix(Self.longestLine).dropFirst(line.name.rawValue.utf8.count)
    self.init(afterName: String(decoding: bytes, as: UTF8.self))
  }

  /// The parameters of a line's ``ContentLine/parts``.
  convenience init?(head: String) {
    let parameters = head.splitOnce(at: ";")?.tail.pieces(separatedBy: ";") ?? []
    let kept = parameters.filter { !$0.uppercased().hasPrefix("VALUE=") }
    self.init(afterName: kept.map { ";" + $0 }.joined() + ":none")
  }

  /// Every line is read under a name of Popcue's own. Under its real name, libical would drop a line that it does not
  /// know, and one whose value is not of the type that it expects.
  private init?(afterName rest: String) {
    guard
      let property = icalproperty_new_from_string("X-LINE" + rest.replacingScalars { $0 == "\0" ? "\u{FFFD}" : nil })
    else { return nil }
    self.property = property
  }

  deinit {
    icalproperty_free(property)
  }

  var text: String {
    guard let value = icalproperty_get_value(property) else { return "" }
    let text =
      switch icalvalue_isa(value) {
      case ICAL_X_VALUE: icalvalue_get_x(value)
      case ICAL_TEXT_VALUE: icalvalue_get_text(value)
      default: icalvalue_as_ical_string(value)
      }
    return text.map { String(cString: $0) } ?? ""
  }

  subscript(parameter name: String) -> String? {
    icalproperty_get_parameter_as_string(property, name).map { pointer in
      let text = String(cString: pointer)
      return text.removingPrefix("\"")?.removingSuffix("\"") ?? text
    }
  }
}

extension Component {
  /// The value of the first line of this name, without its escapes. Empty if there is none.
  func text(_ name: ContentLine.Name) -> String { self[name].flatMap(Property.init)?.text.trimmed ?? "" }
}
