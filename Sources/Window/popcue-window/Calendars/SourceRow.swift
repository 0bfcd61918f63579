import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueWindowModel

/// The settings of one source of calendars, with a switch for each of its calendars if it has several.
@MainActor final class SourceRow {
  let widget: TitledRow
  private(set) var status: SourceStatus
  private let layout = Layout(PackageResources.source_ui)
  private let preferences: CalendarPreferences
  private let isOn: Toggle
  private let reminding: Picker<CalendarPreferences.Reminding>
  private let nag: Picker<Span?>
  private let phone: Toggle
  private let ownAddresses: Field
  private let members: Container
  private var calendarRows: [(name: String, row: TitledRow, toggle: Toggle)] = []

  init(_ status: SourceStatus, preferences: CalendarPreferences, window: Window) {
    self.status = status
    self.preferences = preferences
    widget = layout["row"]
    members = layout["row"]
    isOn = layout["on"]
    reminding = layout["reminding"]
    nag = layout["nag"]
    phone = layout["phone"]
    ownAddresses = layout["me"]
    ownAddresses.text = status.ownAddressesAsTyped

    isOn.onChange { [self] in preferences.switchCalendar(name, on: $0) }
    reminding.offer(preferences.remindingChoices(for: status)) { [self] in preferences.setReminding($0, of: name) }
    nag.offer(preferences.nagChoices(for: status)) { [self] in preferences.setNag($0, of: name) }
    phone.onChange { [self] in preferences.setGoesToPhone($0, of: name) }
    ownAddresses.onReturn { [self] in preferences.setOwnAddresses(ownAddresses.text, of: name) }
    (layout["evolution-off"] as Button).onClick { [self] in preferences.evolutionOffer(for: self.status)?.run() }
    (layout["refresh"] as Button).onClick { [self] in preferences.refresh(name) }
    (layout["log-in"] as Button).onClick { [self] in
      CalendarWindow(CalendarForm(loggingInTo: self.status), preferences: preferences).window.present(over: window)
    }
    (layout["remove"] as Button).onClick { [self] in
      Dialog(
        tr("Remove “\(name)”?"), text: tr("Popcue stops reminding of it. The calendar itself is not changed."),
        cancel: tr("Cancel"), destructive: tr("Remove"), action: { [self] in preferences.remove(name) }
      ).present(over: window)
    }
  }

  private var name: String { status.name }

  func show(_ new: SourceStatus) {
    // What is being typed stays, unless the addresses themselves have changed.
    if new.ownAddressesAsTyped != status.ownAddressesAsTyped { ownAddresses.text = new.ownAddressesAsTyped }
    status = new
    widget.show(title: new.name)
    widget.show(subtitle: preferences.stateInWords(of: new))
    let isSound = new.health.failure.isEmpty && new.health.problems.isEmpty
    (layout["icon"] as Icon).show(isSound ? "x-office-calendar-symbolic" : "dialog-warning-symbolic")
    isOn.isOn = new.settings.mode != .off
    reminding.show(preferences.remindingChoices(for: new))
    reminding.select(preferences.reminding(of: new))
    nag.show(preferences.nagChoices(for: new))
    nag.select(new.settings.nag)
    phone.isOn = new.settings.goesToPhone == true
    for control in [reminding, nag, phone, ownAddresses] { control.isEnabled = isOn.isOn }
    let problems: TitledRow = layout["problems"]
    problems.isVisible = !new.health.problems.isEmpty
    problems.show(
      subtitle: new.health.problems.prefix(3).map { tr(recorded: $0).asSentence.oneLine }.joined(separator: "\n"))
    let offer = preferences.evolutionOffer(for: new)
    (layout["evolution"] as Widget).isVisible = offer != nil
    (layout["evolution-off"] as Button).title = offer?.title ?? ""
    (layout["log-in"] as Widget).isVisible = new.kind.isOnWeb && (!new.user.isEmpty || new.health.needsLogin)
    showCalendars(new.calendars.count > 1 ? new.calendars : [])
  }

  private func showCalendars(_ calendars: [SourceCalendar]) {
    let names = calendars.map(status.source.name)
    if names != calendarRows.map(\.name) {
      members.removeAll()
      calendarRows = names.map { name in
        let layout = Layout(PackageResources.calendar_ui)
        let (row, toggle): (TitledRow, Toggle) = (layout["row"], layout["on"])
        toggle.onChange { [preferences] in preferences.switchCalendar(name, on: $0) }
        members.append(row)
        return (name, row, toggle)
      }
    }
    for ((_, row, toggle), calendar) in zip(calendarRows, calendars) {
      row.show(title: calendar.title)
      row.show(subtitle: preferences.stateInWords(of: calendar))
      row.isEnabled = isOn.isOn
      toggle.isOn = calendar.settings.mode != .off
    }
  }
}

extension SourceStatus {
  fileprivate var ownAddressesAsTyped: String { (settings.ownAddresses ?? []).joined(separator: ", ") }
}
