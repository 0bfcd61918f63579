internal import PopcueBasics
internal import PopcueModel

// How the values of some options are spelled.

extension InterruptionLevel {
  init(spelling text: String) throws {
    self =
      try InterruptionLevel(rawValue: text)
      ?? text.choice(among: [
        "low": .passive, "normal": .active, "time-sensitive": .timeSensitive, "critical": .critical,
      ])
  }
}

extension Int {
  init(percentage text: String) throws {
    guard let number = Double(text.removingSuffix("%") ?? text), (0...100).contains(number) else {
      throw Failure(.invalid, tr("expected a number from 0 to 100, found \(text.quoted)"))
    }
    self = Int(number)
  }
}

extension String {
  package init(listName text: String) throws {
    self = try text.trimmed.nonEmpty.required(tr("the list's name is empty"))
  }
}

extension Hint {
  init(spelling: String) throws {
    guard let (type, rest) = spelling.splitOnce(at: ":"), let (name, text) = rest.splitOnce(at: ":") else {
      throw Failure(.invalid, tr("expected TYPE:NAME:VALUE, such as 'string:category:email', found \(spelling.quoted)"))
    }
    try self.init(Kind(.text(type.lowercased()), strict: true), name, text)
  }
}
