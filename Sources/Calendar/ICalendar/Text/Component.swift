internal import PopcueBasics

/// What stands between a `BEGIN` and its `END`: a calendar, an event, a task, an alarm or a zone.
///
/// Popcue finds components itself, and has libical parse single lines. Given a whole text, libical holds 15 times its
/// size, takes a text that is cut off for a whole one, and cannot say where in the text a component is.
struct Component {
  /// The components that stand directly in a calendar, and so cannot begin inside one another.
  private static let members: Set<String> = ["VEVENT", "VTODO", "VJOURNAL", "VTIMEZONE"]
  private static let deepestNesting = 8

  /// The word after `BEGIN`.
  let kind: String
  /// Where the component is in its text, from `BEGIN` to the end of its `END`.
  private(set) var range: Range<Int>
  private(set) var lines: [ContentLine] = []
  private(set) var children: [Component] = []
  /// The component has its `END`.
  private(set) var isWhole: Bool = false

  var isEntry: Bool { kind == "VEVENT" || kind == "VTODO" }

  subscript(name: ContentLine.Name) -> ContentLine? { lines.first { $0.name == name } }
  func all(_ name: ContentLine.Name) -> [ContentLine] { lines.filter { $0.name == name } }

  /// The calendars in a text. Events that stand outside any calendar make up one more.
  static func calendars(in bytes: [UInt8]) throws -> [Component] {
    var open = [Component(kind: "", range: 0..<0)]
    func close(downTo depth: Int, at end: Int) {
      while open.count > depth, var component = open.popLast() {
        component.range = component.range.lowerBound..<end
        open[open.count - 1].children.append(component)
      }
    }
    for raw in FoldedLines(bytes) {
      guard let line = ContentLine(raw) else { continue }
      switch line.name {
      case .begin:
        let kind = line.word
        if kind == "VCALENDAR", open.count > 1 { throw Failure.cutOff }
        if members.contains(kind) {
          close(downTo: open.dropFirst().first?.kind == "VCALENDAR" ? 2 : 1, at: raw.startIndex)
        }
        if open.count < deepestNesting { open.append(Component(kind: kind, range: raw.indices)) }
      case .end:
        // A misspelled END still shows that an entry has reached its end.
        let kind = line.word
        let misspelled = open.last?.isEntry == true && kind != "VALARM" ? open.count - 1 : nil
        guard let depth = open.lastIndex(where: { $0.kind == kind }) ?? misspelled, depth > 0 else { break }
        open[depth].isWhole = true
        close(downTo: depth, at: raw.endIndex)
      default:
        open[open.count - 1].lines.append(line)
      }
    }
    guard open.count == 1 else { throw Failure.cutOff }
    let hasLooseMembers = open[0].children.contains { members.contains($0.kind) }
    return open[0].children.filter { $0.kind == "VCALENDAR" } + (hasLooseMembers ? open : [])
  }
}

extension Failure {
  fileprivate static let cutOff: Failure = Failure(.badFile, tr("it is cut off before the end of its calendar"))
}
