import PopcueBasics
import PopcueGTK
import PopcueSystem
import PopcueWindowModel

/// Draws any row of the centre.
@MainActor final class RowWidget: RowView {
  private static let styles: [RowLook.Kind: String] = [
    .heading: "section", .subheading: "subsection", .item: "item", .link: "more",
  ]

  let widget: Widget
  private(set) var look = RowLook(title: "")

  /// It owns the widgets while they are in no list.
  private let layout = Layout(PackageResources.row_ui)
  private let menus: Container
  private let labels: [(label: Label, text: KeyPath<RowLook, String>)]
  private let icon: Icon
  private let missed: Widget
  private let check: Toggle
  private let ticker: Ticker
  private let clear: Button
  private let dismiss: Button
  private let menu: Button
  private let accessory: Button
  private let card: Group
  private let buttons: Container
  private var shownButtons: [Button] = []

  init(menusIn menus: Container) {
    self.menus = menus
    widget = layout["row"]
    labels = [
      (layout["title"], \.title), (layout["body"], \.body), (layout["detail"], \.detail), (layout["time"], \.time),
    ]
    icon = layout["icon"]
    missed = layout["missed"]
    check = layout["check"]
    ticker = Ticker(layout["time"])
    clear = layout["clear"]
    dismiss = layout["dismiss"]
    menu = layout["menu"]
    accessory = layout["accessory"]
    card = layout["card"]
    buttons = layout["buttons"]
    accessory.onClick { [self] in look.accessory?.run() }
    // GTK reports the change a second time when the row is drawn anew from within this handler.
    check.onChange { [self] isOn in if let mark = look.check, mark.isOn != isOn { mark.action.run() } }
    for button in [clear, dismiss] { button.onClick { [self] in look.remove?.run() } }
    menu.onClick(showMenu)
    widget.onClick(button: 3) { [self] in if !isInCard { showMenu() } }
  }

  /// The keyboard is in a widget's card, whose fields need the keys that a row would take.
  var isInCard: Bool { card.hasFocus }

  func show(_ new: RowLook, for row: Row, with cardView: CardView?) {
    let old = look
    look = new
    for (kind, style) in Self.styles { widget.style(style, if: kind == new.kind) }
    widget.style("first", if: row.startsBox)
    widget.style("last", if: row.endsBox)
    for (label, text) in labels { label.text = new[keyPath: text] }
    icon.show(new.icon)
    ticker.follow(new.countdownEnd.map(Self.countdown))
    widget.style("timer", if: new.countdownEnd != nil)
    check.isVisible = new.check != nil
    if let mark = new.check {
      check.isOn = mark.isOn
      check.style("round", if: !mark.isSelection)
      check.name("\(mark.action.title): \(new.title)")
    }
    missed.isVisible = new.isMissed
    clear.isVisible = new.showsRemove && new.kind != .item
    dismiss.isVisible = new.showsRemove && new.kind == .item
    menu.isVisible = new.menu != nil
    accessory.isVisible = new.accessory != nil
    if let command = new.accessory {
      accessory.title = command.title
      accessory.name("\(command.title): \(new.title)")
    }
    card.isVisible = cardView != nil
    card.hold([cardView?.widget].compactMap { $0 })
    buttons.isVisible = !new.buttons.isEmpty
    showButtons(keeping: old.buttons.count == new.buttons.count)
    if clear.isVisible { clear.name(tr("Clear \(new.title)")) }
    if dismiss.isVisible, let command = new.remove {
      dismiss.showTooltip(command.title)
      dismiss.name("\(command.title) \(new.title)")
    }
    if menu.isVisible { menu.name(tr("More for \(new.title)")) }
    widget.parent.name(new.spoken)
  }

  func showMenu() {
    guard let sections = look.menu?() else { return }
    menus.showMenu(sections.map { $0.map { MenuItem($0.title, action: $0.run) } }, at: menu)
  }

  private static func countdown(to end: Instant) -> Ticker.Source {
    {
      let countdown = Countdown(left: end - SystemClock.now)
      return (countdown.text, countdown.lifetime)
    }
  }

  /// Buttons that only change their titles are kept, and with them the keyboard, as when Pause becomes Resume.
  private func showButtons(keeping isKept: Bool) {
    if !isKept {
      buttons.removeAll()
      // The view may have gone on to another row with as many buttons.
      shownButtons = look.buttons.indices.map { index in Button("") { [self] in look.buttons[index].run() } }
      for button in shownButtons { buttons.append(button) }
    }
    for (button, command) in zip(shownButtons, look.buttons) {
      button.title = command.title
      button.style("destructive-action", if: command.isDestructive)
      button.describe(look.title)
    }
  }
}
