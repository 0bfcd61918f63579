package import PopcueTime

/// When to show a notification, as the user spelled it.
package enum Timing: Equatable, Sendable {
  case now
  case after(String)
  case at(String)
  case every(String)
  case near(String)

  package init(_ spelling: String, as grammar: Grammar) {
    switch grammar {
    case .delay: self = .after(spelling)
    case .moment: self = .at(spelling)
    case .rule: self = .every(spelling)
    }
  }
}
