import PopcueBasics
import PopcueModel
import PopcueTime

@testable import popcue

/// The keys that `list`, `history` and `agenda` print with `--json`.
enum JSONParts {
  static var all: [String: Generator.Part] {
    [
      "JSON of a notification": part(Request().jsonMembers),
      "JSON of a pending notification": part(Pending().jsonMembers(in: .utc)),
      "JSON of a delivered notification": part(Showing().jsonMembers(in: .utc)),
      "JSON of a history entry": part(HistoryEntry().jsonMembers(in: .utc)),
      "JSON of an item of the agenda": part(AgendaItem(event: CalendarEvent()).jsonMembers(in: .utc)),
    ]
  }

  private static func part(_ members: OptionalFields) -> Generator.Part {
    { try $0.table(["Key"], members.map { [$0.key] }) }
  }
}
