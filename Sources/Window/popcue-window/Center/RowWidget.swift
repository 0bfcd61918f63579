import PopcueBasics
import PopcueGTK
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
  private let clear: Button
  private let dismiss: Button
  private let menu: Button
  private let accessory: Button
  private let card: Group
  private let buttons: Container

  init(menusIn menus: Container) {
    self.menus = menus
    widget = layout["row"]
    labels = [
      (layout["title"], \.title), (layout["body"], \.body), (layout["detail"], \.detail), (layout["time"], \.time),
    ]
    icon = layout["icon"]
    missed = layout["missed"]
    clear = layout["clear"]
    dismiss = layout["dismiss"]
    menu = layout["menu"]
    accessory = layout["accessory"]
    card = layout["card"]
    buttons = layout["buttons"]
    accessory.onClick { [self] in look.accessory?.run() }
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
    if !old.buttons.elementsEqual(new.buttons, by: { $0.title == $1.title && $0.isDestructive == $1.isDestructive }) {
      makeButtons()
    }
    if clear.isVisible { clear.name(tr("Clear \(new.title)")) }
    if dismiss.isVisible { dismiss.name(tr("Dismiss \(new.title)")) }
    if menu.isVisible { menu.name(tr("More for \(new.title)")) }
    widget.parent.name(new.spoken)
  }

  func showMenu() {
    guard let sections = look.menu?() else { return }
    menus.showMenu(sections.map { $0.map { MenuItem($0.title, action: $0.run) } }, at: menu)
  }

  private func makeButtons() {
    buttons.removeAll()
    for (index, command) in look.buttons.enumerated() {
      // The view may have gone on to another row with the same buttons.
      let button = Button(command.title) { [self] in look.buttons[index].run() }
      button.style("destructive-action", if: command.isDestructive)
      buttons.append(button)
    }
  }
}
