import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel

/// Draws a ``Center``, and hands it what the user does.
final class CenterWindow: CenterDisplay {
  private static let undoTime: Span = .seconds(8)
  /// A page that comes sooner than this replaces the last one whole, with no spinner between them.
  private static let patience: Span = .milliseconds(200)

  private let layout = Layout(PackageResources.center_ui)
  private let clock = DesktopClock()
  private let link: ServiceLink
  private let center: Center
  private let window: Window
  private let toasts: Toasts
  private let content: Stack
  private let list: RowList
  private let addBar: AddBar
  private let navigation: Navigation
  private let selectionBar: SelectionBar
  private var settings: SettingsPage?
  private weak var editor: EditorWindow?
  private var views: [Int: NoticeWindow] = [:]

  init() throws {
    link = try ServiceLink()
    center = Center(service: link) { [clock] in clock.time }
    window = layout["window"]
    toasts = layout["toasts"]
    content = layout["content"]
    list = RowList(layout["list"], menusIn: layout["frame"], center: center)
    addBar = AddBar(in: layout, actions: center.actions)
    navigation = Navigation(in: layout, center: center, list: list, addBar: addBar)
    selectionBar = SelectionBar(in: layout, selection: center.selection)
    center.display = self

    addBar.openEditor = openEditor
    for example in ReminderDraft.examples {
      let button = Button(example) { [self] in addBar.start(with: example) }
      button.style("pill")
      (layout["examples"] as Container).append(button)
    }
    (layout["add-widget"] as Button).onClick(center.widgets.offerSpare)
    link.onNews = center.serviceChanged
    link.onHistory = { [self] in views[$0.serial]?.model.historyChanged($0) }
    clock.onChange = { [self] in
      addBar.refresh()
      editor?.refresh()
      center.redraw()
    }
    window.onCloseRequest(close)
    MainLoop.onTermination { [self] in finish { _ in Application.quit() } }
    update()
  }

  func show(_ page: Place.Page?) {
    if let page { center.go(to: Place(page)) }
    let isNew = !window.isOpen
    center.reopen()
    window.present()
    if isNew { navigation.focusContent() }
  }

  /// Offers to remind of the events in a file or at an address.
  func offerCalendar(at address: String) {
    show(nil)
    CalendarWindow(CalendarForm(offering: address), preferences: center.preferences.calendars).window.present(
      over: window)
  }

  func update() {
    let place = center.place
    navigation.update()
    if selectionBar.dropsFocus { navigation.focusContent() }
    selectionBar.update()
    views = views.filter(\.value.isOpen)
    for view in views.values { view.model.extensionsChanged(to: center.extensions.statuses ?? []) }
    (layout["problem"] as Label).text = center.problem ?? ""
    if place.page == .settings, !place.isSearch {
      let page = settings ?? SettingsPage(in: layout["settings"], of: window, preferences: center.preferences)
      settings = page
      page.update()
      content.shown = "settings"
      list.show([], of: place)
    } else if center.isLoaded || list.place == place {
      showRows()
    } else {
      MainLoop.run(after: Self.patience) { [self] in if center.place == place { showRows() } }
    }
  }

  func present(_ form: ReminderForm) { openEditor(form) {} }
  func present(_ prompt: TimePrompt) { Dialog.asking(prompt, clock: clock).present(over: window) }

  func tell(_ message: String) { toasts.tell(message) }

  func present(_ notice: Notice) {
    views = views.filter(\.value.isOpen)
    let view =
      views[notice.serial]
      ?? NoticeWindow(FullView(notice, extensions: center.extensions.statuses ?? [], service: link), clock: clock)
    views[notice.serial] = view
    view.present(over: window)
  }

  func open(_ target: String) { if let failure = Launch.open(target) { tell(failure.sentence) } }

  func offerUndo(_ message: String?) {
    guard let message else { return toasts.withdrawOffer() }
    toasts.offer(message, button: tr("Undo"), lasting: Self.undoTime) { [center] in
      center.undo.undo()
    } passed: { [center] in
      center.undo.commitAll()
    }
  }

  private func showRows() {
    let place = center.place
    let isEmpty = center.rows.isEmpty
    (layout["spinner"] as Spinner).spin(isEmpty && !center.isLoaded)
    if isEmpty, content.shown == "list", content.hasFocus { navigation.leaveList() }
    if !isEmpty { content.shown = "list" }
    list.show(center.rows, of: place)
    guard isEmpty else { return }
    guard center.isLoaded else {
      content.shown = "loading"
      return
    }
    let placeholder = place.placeholder
    (layout["empty"] as StatusPage).show(icon: placeholder.icon, title: placeholder.title, text: placeholder.text)
    (layout["examples"] as Widget).isVisible = place.page == .today && !place.isSearch
    (layout["add-widget"] as Widget).isVisible = place.page == .today && !place.isSearch && center.widgets.hasSpare
    (layout["add-search"] as Widget).isVisible = navigation.searchIsReminder
    content.shown = "empty"
  }

  private func openEditor(_ form: ReminderForm, saved: @escaping () -> Void) {
    let editor = EditorWindow(form, actions: center.actions, saved: saved)
    self.editor = editor
    editor.window.present(over: window)
  }

  /// It goes at once, and the program stays until what could still be undone has been done. If that fails, it
  /// comes back to say so.
  private func close() {
    window.isVisible = false
    finish { [self] succeeded in
      if !succeeded { window.present() }
      if !window.isVisible { Application.quit() }
    }
  }

  private func finish(then done: @escaping (Bool) -> Void) {
    for view in views.values { view.model.finish() }
    center.finish(then: done)
  }
}
