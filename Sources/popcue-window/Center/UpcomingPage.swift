import PopcueModel
import PopcueSystem
import PopcueTime
import PopcueWindowModel
import PopcueWire

/// Pending requests, under a field that adds a reminder.
@MainActor final class UpcomingPage {
  let widget: Widget
  let field: Widget = .field("Add a reminder")
  private let feedback = Widget.label("").styled("dim-label", "small")
  private let list = List<CenterState.UpcomingRow>(name: "Upcoming notifications", whenEmpty: "Nothing is scheduled")
  private let link: ServiceLink

  init(link: ServiceLink) {
    self.link = link
    let entry = Widget.row([field])
    widget = .column(spacing: 0, [Widget.column(spacing: 6, [entry, feedback]).padded(14, 16), list.widget])
    let button = Widget.button("Add", action: add).styled("suggested-action")
    entry.append(button)
    let understand = { @MainActor [self] in
      let draft = draft
      feedback.show(draft.feedback)
      button.setEnabled(draft.request != nil)
    }
    field.on("activate", add).on("changed", understand)
    understand()
    list.makeRow = makeRow
  }

  func show(_ state: CenterState) {
    list.show(state.upcomingRows(now: SystemClock.now, zone: .local))
  }

  private var draft: ReminderDraft { ReminderDraft(field.text, now: SystemClock.now, zone: .local) }

  private func add() {
    guard let request = draft.request else { return }
    let typed = field.text
    field.text = ""
    link.call(Interface.add, request) { [self] result in
      guard case .failure(let failure) = result else { return }
      field.text = typed
      feedback.show(failure.description)
    }
  }

  private func makeRow(_ row: CenterState.UpcomingRow) -> Widget {
    func button(_ title: String, _ change: Rescheduling.Change) -> Widget {
      let order = Rescheduling.with {
        $0.key = row.key
        $0.change = change
        $0.span = .minutes(10)
        $0.isAboutPending = true
      }
      return Widget.button(title) { [self] in link.call(Interface.reschedule, order) }.centered()
    }
    let text = Widget.column(
      spacing: 2,
      [.label(row.title, lines: 1).styled("strong"), .label(row.detail, lines: 2).styled("dim-label", "small")])
    let cancel = Widget.button(icon: "user-trash-symbolic", name: "Cancel") { [self] in
      link.call(
        Interface.cancel,
        .with {
          $0.app = row.key.app
          $0.ids = [row.key.id]
          $0.includesDelivered = false
        })
    }
    let parts: [Widget?] = [
      text.expanding(), row.isPaused ? button("Resume", .resume) : nil,
      row.hasDate && row.repeats ? button("Skip", .skip) : nil, row.hasDate ? button("Snooze 10m", .snooze) : nil,
      cancel,
    ]
    return Widget.row(parts).styled("panel").padded(3, 14)
  }
}
