import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueWindowModel

/// A card's list. With an id, each of its rows is a button.
final class RowsView: ElementView {
  @MainActor private final class Line {
    let picture: PictureView
    let title = Label(wrapping: "")
    let subtitle = Label(wrapping: "")
    var kept: Kept<Widget>?

    init(_ context: CardContext) {
      picture = PictureView(context)
    }
  }

  private let column = Group.column(spacing: 0)
  private let id: String
  private let context: CardContext
  /// By the row's id, and how many before it have that too.
  private var lines: [String: Line] = [:]

  init(_ element: CardElement, _ context: CardContext) {
    id = element.id
    self.context = context
    column.style("entries")
    column.stretches = true
  }

  var widget: Widget { column }

  func show(_ element: CardElement, isInRow: Bool) {
    let old = lines
    var counts: [String: Int] = [:]
    lines = [:]
    let widgets = element.rows.compactMap { row in
      counts[row.id, default: 0] += 1
      let key = "\(counts[row.id, default: 0]) \(row.id)"
      let line = old[key] ?? makeLine(for: row.id)
      lines[key] = line
      line.title.text = row.title.oneLine.breakable
      line.subtitle.text = row.subtitle.oneLine.breakable
      line.picture.show(row.image, height: 32, widest: 64, label: "")
      if !id.isEmpty {
        line.kept?.widget.name([row.title, row.subtitle].compactMap(\.nonEmpty).joined(separator: ", "))
      }
      return line.kept?.widget
    }
    column.hold(widgets)
    if !element.label.isEmpty { column.name(element.label) }
  }

  func focus() { column.focusFirstChild() }

  private func makeLine(for rowID: String) -> Line {
    let line = Line(context)
    for name in ["caption", "dim-label"] { line.subtitle.style(name) }
    let texts = Group.column(spacing: 2, [line.title, line.subtitle])
    texts.stretches = true
    let content = Group.wrappingRow([line.picture.widget, texts])
    let choose = { @MainActor [id, context] in context.changed(id, to: .text(rowID)) }
    line.kept = Kept(id.isEmpty ? content : Button(holding: content, action: choose))
    return line
  }
}
