import PopcueGTK
import PopcueWindowModel

/// The bar with what can be done to the rows that are selected.
@MainActor struct SelectionBar {
  private let selection: RowSelection
  private let bar: Widget
  private let summary: Label
  private let commands: Widget

  init(in layout: Layout, selection: RowSelection) {
    self.selection = selection
    bar = layout["selection"]
    summary = layout["selection-summary"]
    commands = layout["selection-commands"]
    let actions: [String: @MainActor () -> Void] = [
      "select-all": selection.selectAll, "select-none": { selection.setActive(false) },
      "selection-done": selection.markDone, "selection-move": selection.move, "selection-pause": selection.pause,
      "selection-delete": selection.delete,
    ]
    for (id, action) in actions { (layout[id] as Button).onClick(action) }
  }

  /// Whether the bar is about to go while it has the keyboard.
  var dropsFocus: Bool { !selection.isActive && bar.isVisible && bar.hasFocus }

  func update() {
    bar.isVisible = selection.isActive
    summary.text = selection.summary
    commands.isEnabled = !selection.isEmpty
  }
}
