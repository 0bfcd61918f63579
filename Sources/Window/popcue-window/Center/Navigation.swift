import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueWindowModel

/// The controls and keys that say where in the centre to look.
@MainActor final class Navigation {
  private static let pageKeys: [Place.Page: String] = [
    .today: "<Control>1|<Control>t", .delivered: "<Control>2", .upcoming: "<Control>3",
    .history: "<Control>4|<Control>h",
    .settings: "<Control>5|<Control>comma",
  ]

  private let layout: Layout
  private let center: Center
  private let list: RowList
  private let addBar: AddBar
  private let window: Window
  private let pages: Stack
  private let searchBar: SearchBar
  private let search: Field
  private let missed: Toggle
  private lazy var lists = DropDown { [self] name in change { $0.list = center.listNames.first { $0 == name } } }
  private var shown: Place?

  init(in layout: Layout, center: Center, list: RowList, addBar: AddBar) {
    self.layout = layout
    self.center = center
    self.list = list
    self.addBar = addBar
    window = layout["window"]
    pages = layout["pages"]
    searchBar = layout["search-bar"]
    search = layout["search"]
    missed = layout["missed"]

    pages.onChange { [self] in Place.Page(rawValue: pages.shown).map(go) }
    searchBar.attach(search, takingKeysOf: window)
    search.onSearch { [self] text in
      list.awaitsFocus = !searchBar.isOpen && !addBar.widget.hasFocus && center.place.page != .settings
      change { $0.search = text }
    }
    search.onReturn { [self] in
      change { $0.search = search.text }
      if searchIsReminder { makeReminderOfSearch() } else if !center.rows.isEmpty { focusContent() }
    }
    (layout["add-search"] as Button).onClick(makeReminderOfSearch)
    search.onKeys("Down|KP_Down", goDownToRows)
    addBar.onDown(goDownToRows)
    (layout["select"] as Button).onClick(startSelecting)
    lists.name(tr("List"))
    (layout["list-choice"] as Bin).hold(lists)
    missed.onChange { [self] isOn in change { $0.onlyMissed = isOn } }
    (layout["everything"] as Button).onClick { [self] in go(to: .history) }
    (layout["new"] as Button).onClick(addBar.continueInEditor)
    (layout["menu"] as Button).onClick(showMenu)
    addKeys()
  }

  func update() {
    let place = center.place
    pages.shown = place.page.rawValue
    addBar.widget.isVisible = [.today, .upcoming].contains(place.page) && !place.isSearch
    (layout["filters"] as Widget).isVisible = place.page == .history && !place.isSearch
    (layout[place.onlyMissed ? "missed" : "all"] as Toggle).isOn = true
    (layout["reminder"] as Label).text = place.reminderTitle
    (layout["everything"] as Widget).isVisible = place.reminder != nil
    let names = center.listNames
    (layout["lists"] as Widget).isVisible =
      place.page == .upcoming && !place.isSearch && (!names.isEmpty || center.selection.isOffered)
    lists.isVisible = !names.isEmpty
    (layout["select"] as Widget).isVisible = center.selection.isOffered && !center.selection.isActive
    lists.show([tr("All Lists")] + names, chosen: place.list ?? tr("All Lists"))
    guard place != shown else { return }
    // A link among the results has led away from them.
    if shown?.isSearch == true, place.search.isEmpty, !search.text.isEmpty { searchBar.isOpen = false }
    shown = place
  }

  /// Not on the field, so that typing searches.
  func focusContent() {
    window.clearFocus()
    if list.place == center.place { list.focus() } else { list.awaitsFocus = center.place.page != .settings }
  }

  /// A newcomer may type a reminder straight into the window.
  var searchIsReminder: Bool {
    center.rows.isEmpty && ReminderDraft(center.place.search, time: center.actions.time).request != nil
  }

  /// For when the rows have gone. GTK would hand the focus to the toast, which then never passes.
  func leaveList() {
    if center.place.isSearch { search.focus() } else { window.clearFocus() }
  }

  /// GTK would stop on the first heading.
  private func goDownToRows() -> Bool {
    guard !center.rows.isEmpty else { return false }
    focusContent()
    return true
  }

  private func startSelecting() {
    center.selection.setActive(true)
    focusContent()
  }

  private func makeReminderOfSearch() {
    let text = center.place.search
    go(to: .upcoming)
    list.awaitsFocus = false
    addBar.start(with: text)
  }

  private func go(to page: Place.Page) {
    searchBar.isOpen = false
    center.go(to: Place(page))
  }

  private func change(_ edit: (inout Place) -> Void) {
    var place = center.place
    edit(&place)
    center.go(to: place)
  }

  private func addKeys() {
    for (page, keys) in Self.pageKeys {
      on(keys) { [self] in
        go(to: page)
        focusContent()
      }
    }
    on("<Control>n") { [self] in
      if center.place.page != .upcoming || center.place.isSearch { go(to: .upcoming) }
      list.awaitsFocus = false
      addBar.focus()
    }
    on("<Control><Shift>n", addBar.continueInEditor)
    on("<Control>f") { [self] in
      list.awaitsFocus = false
      searchBar.isOpen = true
      search.focus()
    }
    on("<Control>question", showShortcuts)
    on("F10", showMenu)
    on("<Control>w|<Control>q", window.requestClose)
    // With nothing to take back, a field has it for its own text.
    window.onKeys("<Control>z|Undo") { [center] in center.undo.undo() }
    window.onKeys("Escape", isFirst: false) { [searchBar, center] in
      guard !center.selection.isActive else {
        center.selection.setActive(false)
        return true
      }
      defer { searchBar.isOpen = false }
      return searchBar.isOpen
    }
  }

  private func on(_ keys: String, _ action: @escaping @MainActor () -> Void) {
    window.onKeys(keys) {
      action()
      return true
    }
  }

  private func showMenu() {
    let holiday = MenuItem(tr("Plan a Holiday…")) { [self] in
      HolidayWindow(center.planHoliday()).window.present(over: window)
    }
    let items = [
      MenuItem(tr("Keyboard Shortcuts"), action: showShortcuts),
      MenuItem(tr("About Popcue")) { [window] in Window.about(version: popcueVersion).present(over: window) },
    ]
    (layout["frame"] as Container).showMenu(
      [
        [holiday] + (center.selection.isOffered ? [MenuItem(tr("Select Reminders"), action: startSelecting)] : []),
        items,
      ], at: layout["menu"])
  }

  private func showShortcuts() {
    let keyList: Window = Layout(PackageResources.shortcuts_ui)["window"]
    keyList.closeOn("Escape|<Control>w")
    keyList.present(over: window)
  }
}
