/// What a shell may offer for a value.
package enum Completion: Equatable, Sendable {
  case nothing, files, ids, actions, apps, categories, zones, commands, subscriptions, extensions, calendars, lists
  case words([String])
}

package struct Option: Equatable, Sendable {
  package let name: String
  /// What its value is called in help. A flag has none.
  package let valueName: String?

  package let completion: Completion
  /// Every command builds the whole table as it starts, and uses few of the summaries and the effects.
  private let makeSummary: @Sendable () -> String
  private let makeEffect: @Sendable () -> OptionEffect?

  init(
    _ name: String, _ valueName: String? = nil, _ summary: @autoclosure @escaping @Sendable () -> String,
    completing completion: Completion = .nothing,
    effect: @autoclosure @escaping @Sendable () -> OptionEffect? = nil
  ) {
    self.name = name
    self.valueName = valueName
    makeSummary = summary
    self.completion = completion
    makeEffect = effect
  }

  package var summary: String { makeSummary() }
  package var spelling: String { "--" + name }
  package var synopsis: String { spelling + (valueName.map { " " + $0 } ?? "") }

  /// What it does to a request. An option that only steers a command has none.
  var effect: OptionEffect? { makeEffect() }

  /// A request may have several of what it gives, so `--no-OPTION` can name one.
  package var isRepeatable: Bool { effect?.isRepeatable == true }

  /// The same option, as one command's help puts it.
  package func meaning(_ summary: @autoclosure @escaping @Sendable () -> String) -> Option {
    Option(name, valueName, summary(), completing: completion, effect: effect)
  }

  package static func == (a: Option, b: Option) -> Bool { a.name == b.name && a.valueName == b.valueName }
}
