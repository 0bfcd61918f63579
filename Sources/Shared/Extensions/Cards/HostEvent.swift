package import PopcueBasics
package import PopcueModel

/// A line from a window to an extension.
package enum HostEvent: Sendable {
  case receive(Request, date: Instant, actions: [Action])
  case action(String, text: String?)
  case update(isExpanded: Bool)
  case items([SharedItem], subject: String)
  /// With `isSubmitted`, Return was pressed in a field.
  case control(String, Value?, isSubmitted: Bool)

  /// `values` are those of the card's controls, so that a script need not keep them.
  package func written(values: [String: Value] = [:]) -> Value {
    let values = values.isEmpty ? nil : values
    return switch self {
    case .receive(let request, let date, let actions):
      .object(["event": "receive", "request": request, "date": date, "actions": actions.map(\.inert)])
    case .action(let id, let text):
      .object(["event": "action", "action": id, "text": text, "values": values])
    case .update(let isExpanded):
      .object(["event": "update", "mode": isExpanded ? "expanded" : "compact"])
    case .items(let items, let subject):
      .object(["event": "items", "items": items, "subject": subject.nonEmpty])
    case .control(let id, let value, let isSubmitted):
      .object(["event": "control", "id": id, "value": value, "submitted": isSubmitted ? true : nil, "values": values])
    }
  }
}
