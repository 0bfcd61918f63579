import PopcueGTK
import PopcueWindowModel

/// The centre's rows, in the one list that its pages share.
@MainActor final class RowList {
  private let view: ListView<RowWidget>
  private var rows: [Row] = []
  /// They outlast the rows' views, which are used again for other rows.
  private var cards: [CardView] = []
  private(set) var place: Place?
  /// The rows that should have the focus have yet to come.
  var awaitsFocus: Bool = false

  init(_ view: ListView<RowWidget>, menusIn menus: Container, center: Center) {
    self.view = view
    view.start {
      RowWidget(menusIn: menus)
    } fill: { [self] widget, position in
      guard rows.indices.contains(position) else { return false }
      let look = center.look(of: rows[position])
      widget.show(look, for: rows[position], with: look.card.map(cardView))
      return widget.look.open != nil
    }
    view.onActivation = { [self] in if rows.indices.contains($0) { center.look(of: rows[$0]).open?.run() } }
    view.onNearingEnd = center.loadMore
    onRowKeys("Delete|KP_Delete") {
      center.selection.isActive ? center.selection.delete() : $0.look.remove?.run() ?? ()
    }
    onRowKeys("<Control>d") {
      center.selection.isActive ? center.selection.markDone() : $0.look.check?.action.run() ?? ()
    }
    onRowKeys("<Control>a") { _ in center.selection.selectAll() }
    view.onKeys("space") { [view] in
      guard center.selection.isActive, let check = view.focused?.view.look.check else { return false }
      check.action.run()
      return true
    }
    onRowKeys("Menu|<Shift>F10") { $0.showMenu() }
  }

  /// On the first row that is not a heading.
  func focus() {
    view.focus(position: rows.firstIndex(where: \.isInBox) ?? 0)
    view.scrollToTop()
  }

  func show(_ new: [Row], of newPlace: Place) {
    let isElsewhere = newPlace != place
    let isAtTop = view.isAtTop || isElsewhere
    let takesFocus = awaitsFocus || (isElsewhere && view.hasFocus)
    place = newPlace
    awaitsFocus = false
    view.name(newPlace.title)
    if isElsewhere { splice(to: []) } else { moveFocus(onto: new) }
    let focused = view.focused.map { rows[$0.position].id }
    splice(to: new)
    view.refresh()
    // A row that has moved is drawn anew.
    if view.focused.map({ rows[$0.position].id }) != focused { rows.firstIndex { $0.id == focused }.map(view.focus) }
    // GTK holds the old first row in place, which would hide what has just come.
    if isAtTop { view.scrollToTop() }
    if takesFocus { focus() }
  }

  /// From a row that is going to the nearest that stays. GTK might choose a heading, where one more press of Delete
  /// would clear a group.
  private func moveFocus(onto new: [Row]) {
    guard let position = view.focused?.position, !new.contains(where: { $0.id == rows[position].id }) else { return }
    let staying = Set(new.filter(\.isInBox).map(\.id))
    let stays = { (row: Row) in staying.contains(row.id) }
    (rows[position...].firstIndex(where: stays) ?? rows.lastIndex(where: stays)).map(view.focus)
  }

  private func splice(to new: [Row]) {
    for splice in new.map(\.id).splices(from: rows.map(\.id)) {
      // GTK may ask for any row during a splice, so the rows change in step with its model.
      let start = splice.position
      rows.replaceSubrange(start..<start + splice.removed, with: new[start..<start + splice.added])
      view.splice(at: start, removing: splice.removed, adding: splice.added)
    }
    rows = new
  }

  private func onRowKeys(_ keys: String, _ action: @escaping @MainActor (RowWidget) -> Void) {
    view.onKeys(keys) { [view] in view.focused.flatMap { $0.view.isInCard ? nil : action($0.view) } != nil }
  }

  private func cardView(of host: CardHost) -> CardView {
    cards.removeAll { $0.host == nil }
    if let known = cards.first(where: { $0.host === host }) { return known }
    let new = CardView(host)
    cards.append(new)
    return new
  }
}
