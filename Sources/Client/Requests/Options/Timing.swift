package import PopcuePhrases

/// When to show a notification, as the user spelled it.
package enum Timing: Equatable, Sendable {
  case now
  case after(String)
  case at(String)
  case every(String)
  case near(String)
  case cycle(String)

  package init(_ spelling: String, as grammar: Grammar) {
    switch grammar {
    case .delay: self = .after(spelling)
    case .moment: self = .at(spelling)
    case .rule: self = .every(spelling)
    }
  }

  /// `nil` if it is no time.
  var spelling: String? {
    switch self {
    case .after(let spelling), .at(let spelling), .every(let spelling): spelling
    case .now, .near, .cycle: nil
    }
  }

  func respelled(_ spelling: String) -> Timing {
    switch self {
    case .after: .after(spelling)
    case .at: .at(spelling)
    case .every: .every(spelling)
    case .now, .near, .cycle: self
    }
  }
}
