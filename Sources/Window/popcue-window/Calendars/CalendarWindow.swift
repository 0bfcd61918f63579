import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueWindowModel

/// Adds a source of calendars, logs in to one, or offers to remind of the events in a file that has been opened.
@MainActor final class CalendarWindow {
  let window: Window
  private let layout = Layout(PackageResources.calendar_form_ui)
  private let preferences: CalendarPreferences
  private let address: Field
  private let submitButton: Button
  private var form: CalendarForm
  private var isBusy = false
  private var isClosed = false

  init(_ form: CalendarForm, preferences: CalendarPreferences) {
    self.form = form
    self.preferences = preferences
    window = layout["window"]
    address = layout["address"]
    submitButton = layout["submit"]

    window.setTitle(form.title)
    submitButton.title = form.verb
    let isAdding = form.name == nil && !form.isOffer
    for id in ["place", "others"] { (layout[id] as Widget).isVisible = isAdding }
    (layout["desktop"] as Widget).isVisible = !preferences.hasDesktop
    bind(address, to: \.address)
    bind(layout["user"], to: \.user)
    bind(layout["password"], to: \.password)
    (layout["desktop"] as Button).onClick { [self] in add(CalendarSource.desktopAddress) }
    (layout["file"] as Button).onClick { [self] in
      choose(.file(withExtension: "ics"), titled: tr("Choose a Calendar File"))
    }
    (layout["folder"] as Button).onClick { [self] in choose(.folder, titled: tr("Choose a Folder of Calendar Files")) }
    submitButton.onClick(submit)
    (layout["cancel"] as Button).onClick(close)
    window.onCloseRequest(close)
    window.closeOn("Escape|<Control>w")
    show(problem: nil)
    if form.isOffer { showEvents() } else { (isAdding ? address : layout["password"] as Field).focus() }
  }

  private func bind(_ field: Field, to path: WritableKeyPath<CalendarForm, String>) {
    field.text = form[keyPath: path]
    field.onReturn(submit)
    field.onChange { [self] text in
      form[keyPath: path] = text
      show(problem: nil)
    }
  }

  private func choose(_ source: DesktopFiles.Source, titled title: String) {
    DesktopFiles.choose(source, titled: title, over: window) { [self] in $0.map(add) }
  }

  private func add(_ source: String) {
    form.address = source
    address.text = source
    submit()
  }

  private func showEvents() {
    let events: Container = layout["events"]
    preferences.preview(form) { [self] result in
      guard !isClosed else { return }
      guard let looks = try? result.get() else {
        show(problem: result.failure)
        submitButton.isEnabled = false
        return
      }
      for look in looks.isEmpty ? [RowLook(title: tr("It has no events in the coming year"))] : looks {
        events.append(TitledRow(title: look.title, subtitle: look.detail))
      }
      events.isVisible = true
      submitButton.focus()
    }
  }

  private func submit() {
    guard form.isComplete, !isBusy else { return }
    isBusy = true
    show(problem: nil)
    preferences.submit(form) { [self] failure in
      isBusy = false
      if failure == nil { close() } else { show(problem: failure) }
    }
  }

  private func close() {
    guard !isClosed else { return }
    isClosed = true
    window.destroy()
  }

  private func show(problem: Failure?) {
    guard !isClosed else { return }
    (layout["problem"] as Label).text = problem?.sentence ?? ""
    (layout["problem-group"] as Widget).isVisible = problem != nil
    (layout["login"] as Widget).isVisible = form.takesLogin
    (layout["busy"] as Widget).isVisible = isBusy
    submitButton.isEnabled = form.isComplete && !isBusy
  }
}
