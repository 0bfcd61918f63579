internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

/// All that an option does to a request: when it is given, in an edit, after `--no-`, and in imports and exports.
struct OptionEffect: Sendable {
  typealias Step = @Sendable (inout Request, Option, Options) throws -> Void
  typealias Field<T> = WritableKeyPath<Request, T> & Sendable

  enum Stage {
    case content
    /// All buttons are added together, in the order in which they were given.
    case button
    /// The option names a button, so it waits until the buttons are there.
    case afterButtons
  }

  /// What an option may need to know of the import line that has its key.
  struct ImportLine {
    let isExported: Bool
    /// The embedded files, by their names.
    let files: [String: String]
  }

  var stage: Stage = .content
  var isRepeatable: Bool = false
  let apply: Step
  /// Does `--no-OPTION`, which may name one of several values.
  let remove: @Sendable (inout Request, Option, _ name: String?) throws -> Void
  /// In an edit, this first takes away what the new values replace.
  var makeRoom: Step = { _, _, _ in }
  /// The value as a person would spell it. With `nil`, an export has the request's field as the bus has it.
  var export: (@Sendable (Request, Zone) throws -> Value?)?
  /// Whether an import's value is such a field, and not the option's spelling.
  private(set) var isImportedAsField: @Sendable (Value, ImportLine) -> Bool = { _, _ in false }

  func importedAsField(when condition: @escaping @Sendable (Value, ImportLine) -> Bool) -> OptionEffect {
    var effect = self
    effect.isImportedAsField = condition
    return effect
  }
}

// Most options set one field, and `--no-OPTION` gives that field its default again.
extension OptionEffect {
  static func value<T>(_ field: Field<T>, _ parse: @escaping @Sendable (String) throws -> T) -> OptionEffect {
    setting(field) { request, option, options in
      if let value = try options.value(option, parse) { request[keyPath: field] = value }
    }
  }

  static func text(_ field: Field<String>) -> OptionEffect { value(field) { $0 } }
  static func flag(_ field: Field<Bool>) -> OptionEffect { value(field) { _ in true } }

  static func span(_ field: Field<Span?>, _ parse: @escaping @Sendable (String) throws -> Span = Span.init(spelling:))
    -> OptionEffect
  {
    var effect = value(field, parse)
    effect.export = { request, _ in request[keyPath: field]?.spelling().value }
    return effect
  }

  /// The command sets this field itself, since that needs its operands, its input or the clock.
  static func readByCommand<T>(_ field: Field<T>) -> OptionEffect { setting(field) { _, _, _ in } }

  /// The start or the end of a repeat.
  static func bound(_ field: Field<Instant?>) -> OptionEffect {
    var effect = readByCommand(field)
    effect.export = { request, zone in request[keyPath: field].map { .text(zone.rfc3339($0, isExact: true)) } }
    return effect
  }

  private static func setting<T>(_ field: Field<T>, by apply: @escaping Step) -> OptionEffect {
    OptionEffect(apply: apply, remove: { request, _, _ in request[keyPath: field] = Request()[keyPath: field] })
  }
}
