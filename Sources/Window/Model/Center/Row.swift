package import PopcueBasics
package import PopcueModel

/// A place in a list. It is cheap to make, and its ``RowLook`` is worked out only once it comes into view.
package struct Row {
  package enum ID: Hashable, Sendable {
    case pending(Key, Pending.Slot)
    case delivered(serial: Int)
    case history(serial: Int)
    case event(RequestID)
    /// A heading or a link, by its section and what it is there.
    case label(Key)
  }

  indirect enum Subject {
    /// With `showsDay`, no heading above it names its day.
    case pending(Pending, showsDay: Bool)
    case delivered(Showing, showsApp: Bool)
    /// With `isAmongMissed`, a heading above it says that it was missed.
    case history(HistoryEntry, showsDay: Bool, isAmongMissed: Bool)
    /// `reminder` is what is still to come of its reminder, if that is known.
    case event(CalendarEvent, reminder: Pending?)
    case label(RowLook)
  }

  package let id: ID
  /// Rows between two headings are drawn as one box.
  package internal(set) var startsBox: Bool = false
  package internal(set) var endsBox: Bool = false
  let subject: Subject

  init(_ pending: Pending, showsDay: Bool) {
    id = .pending(pending.key, pending.slot)
    subject = .pending(pending, showsDay: showsDay)
  }

  init(_ showing: Showing, showsApp: Bool) {
    id = .delivered(serial: showing.serial)
    subject = .delivered(showing, showsApp: showsApp)
  }

  init(_ entry: HistoryEntry, showsDay: Bool, isAmongMissed: Bool = false) {
    id = .history(serial: entry.serial)
    subject = .history(entry, showsDay: showsDay, isAmongMissed: isAmongMissed)
  }

  init(_ event: CalendarEvent, reminder: Pending?) {
    id = .event(event.id)
    subject = .event(event, reminder: reminder)
  }

  init(_ look: RowLook, in section: String, as name: String) {
    id = .label(Key(app: AppID(section), id: RequestID(name)))
    subject = .label(look)
  }

  static func link(_ command: RowAction, in section: String) -> Row {
    Row(RowLook(kind: .link, title: command.title, open: command), in: section, as: "link")
  }

  /// Nothing, if there are no `rows`. The section's `name` goes into the ids of its heading and link, and is not shown.
  static func section(_ name: String, titled title: String, _ rows: [Row], more: RowAction? = nil) -> [Row] {
    guard !rows.isEmpty else { return [] }
    let heading = Row(RowLook(kind: .heading, title: title), in: name, as: "heading")
    return [heading] + rows + (more.map { [.link($0, in: name)] } ?? [])
  }

  var ringingAlarm: Showing? {
    if case .delivered(let showing, _) = subject, showing.ringEnd != nil { showing } else { nil }
  }

  /// The date of a person's own reminder that the row stands for, if it does.
  var reminder: ListedReminder? {
    let listed: ListedReminder? =
      switch subject {
      case .pending(let pending, _) where pending.slot != .closed: .pending(pending)
      case .delivered(let showing, _): .shown(showing)
      default: nil
      }
    return listed.flatMap { $0.request.isReminder && $0.request.event == nil ? $0 : nil }
  }

  /// It is not a heading.
  package var isInBox: Bool {
    if case .label(let look) = subject { look.kind == .link || look.kind == .item } else { true }
  }
}

/// All that a row shows and does. Every text is literal.
package struct RowLook {
  package enum Kind: Sendable { case heading, subheading, item, link }

  package var kind: Kind = .item
  package var title: String
  package var body: String = ""
  package var detail: String = ""
  package var time: String = ""
  package var icon: String = ""
  package var isMissed: Bool = false
  /// When a running timer ends. The time that is left then stands in place of `time`.
  package var countdownEnd: Instant?
  package var check: RowCheck?
  /// For a click or Return.
  package var open: RowAction?
  /// For the Delete key.
  package var remove: RowAction?
  /// `remove` has a button too.
  package var showsRemove: Bool = false
  package var buttons: [RowAction] = []
  /// A widget's.
  package var card: CardHost?
  /// A button beside the title.
  package var accessory: RowAction?
  /// In sections. It is made when it is opened, since its times depend on when that is.
  package var menu: (@MainActor () -> [[RowAction]])?
}

extension RowLook {
  package init(title: String) {
    self.init(kind: .item, title: title)
  }

  /// All of it, for a screen reader.
  package var spoken: String {
    [
      title, check?.isOn == true ? tr("Selected") : "", isMissed ? tr("Missed", context: "one reminder") : "", time,
      body, detail,
    ].filter {
      !$0.isEmpty
    }.joined(separator: ", ")
  }
}

/// The check at the start of a row, which marks the row as done or selects it.
package struct RowCheck {
  package let action: RowAction
  package var isOn: Bool = false
  package var isSelection: Bool = false
}

/// A button or a menu item.
package struct RowAction {
  package let title: String
  package var isDestructive: Bool = false
  package let run: @MainActor () -> Void

  init(_ title: String, isDestructive: Bool = false, run: @escaping @MainActor () -> Void) {
    self.title = title
    self.isDestructive = isDestructive
    self.run = run
  }
}

extension [Row] {
  /// Each row once, though one that moved between two pages came twice, and with the ends of its box marked.
  var boxed: [Row] {
    var rows = distinct(by: \.id)
    for index in rows.indices where rows[index].isInBox {
      rows[index].startsBox = index == 0 || !rows[index - 1].isInBox
      rows[index].endsBox = index == rows.count - 1 || !rows[index + 1].isInBox
    }
    return rows
  }
}
