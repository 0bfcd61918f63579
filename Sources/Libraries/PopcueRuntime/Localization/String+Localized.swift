public import Foundation

/// A key, with the values that are interpolated in it. Its usual name is `String.LocalizationValue`.
public struct PopcueLocalizationValue: ExpressibleByStringInterpolation, StringInterpolationProtocol, Sendable {
  /// With a placeholder for each value, as Xcode writes it in a table: `%@`, `%lld` or `%lf`.
  fileprivate var format: String = ""
  fileprivate var arguments: [any Sendable] = []

  /// A key that is known only as the program runs.
  public init(_ key: String) { appendLiteral(key) }
  /// A key with no values.
  public init(stringLiteral key: String) { appendLiteral(key) }
  /// A key with values.
  public init(stringInterpolation: Self) { self = stringInterpolation }
  /// Called by the compiler.
  public init(literalCapacity: Int, interpolationCount: Int) {}

  /// Called by the compiler.
  public mutating func appendLiteral(_ literal: String) {
    format += literal.replacing("%", with: "%%")
  }

  /// Adds a number that is laid out by a specifier such as `%.1f`.
  public mutating func appendInterpolation(_ number: some Numeric & Sendable, specifier: String) {
    format += specifier
    arguments.append(number)
  }

  /// Adds a whole number.
  public mutating func appendInterpolation<Number: BinaryInteger & Sendable>(_ number: Number) {
    appendInterpolation(number, specifier: (number.bitWidth > 32 ? "%ll" : "%") + (Number.isSigned ? "d" : "u"))
  }

  /// Adds a real number.
  public mutating func appendInterpolation(_ number: some BinaryFloatingPoint & Sendable) {
    appendInterpolation(number, specifier: number is Float ? "%f" : "%lf")
  }

  /// Adds a value in a style, such as a date.
  public mutating func appendInterpolation<Style: FormatStyle>(_ value: Style.FormatInput, format style: Style)
  where Style.FormatOutput == String {
    appendInterpolation(style.format(value))
  }

  /// Adds text, or the description of anything else.
  public mutating func appendInterpolation<Value>(_ value: Value) {
    format += "%@"
    arguments.append("\(value)")
  }

  /// Percent signs are doubled only in a key that has values.
  fileprivate var key: String { arguments.isEmpty ? format.formatted(with: []) : format }

  fileprivate func text(translatedAs translation: String?) -> String {
    arguments.isEmpty ? translation ?? key : (translation ?? format).formatted(with: arguments)
  }
}

// These are on the protocol so that any that a program has put on `String` itself, in any module, take their place.
extension StringProtocol where Self == String {
  /// What `String(localized:)` takes.
  public typealias LocalizationValue = PopcueLocalizationValue

  /// The text for a key in the user's language, from a `.strings` table, with the key's values filled in.
  ///
  /// With no bundle, it looks in the main one and in SwiftPM's. `locale` has no effect.
  @_disfavoredOverload
  public init(
    localized key: PopcueLocalizationValue, table: String? = nil, bundle: Bundle? = nil, locale: Locale? = nil,
    comment: StaticString? = nil
  ) {
    self = key.text(translatedAs: Translations.text(for: key.key, table: table, bundle: bundle))
  }

  /// The same for a key that is only a name. `defaultValue` has the values, and the text if no table does.
  @_disfavoredOverload
  public init(
    localized key: StaticString, defaultValue: PopcueLocalizationValue, table: String? = nil, bundle: Bundle? = nil,
    locale: Locale? = nil, comment: StaticString? = nil
  ) {
    self = defaultValue.text(translatedAs: Translations.text(for: "\(key)", table: table, bundle: bundle))
  }
}
