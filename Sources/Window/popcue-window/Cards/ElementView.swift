import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueWindowModel

/// Draws one element of a card, and then those that take its place.
@MainActor protocol ElementView: AnyObject {
  var widget: Widget { get }
  func show(_ element: CardElement, isInRow: Bool)
  func focus()
}

extension ElementView {
  func focus() { widget.focus() }
}

/// What the views of one card share. Widgets hold on to it, so it holds no widget.
@MainActor final class CardContext {
  let pictures: PictureLoader = PictureLoader()
  private weak var host: CardHost?

  init(host: CardHost) {
    self.host = host
  }

  func changed(_ id: String, to value: Value?, isSubmitted: Bool = false) {
    if !id.isEmpty { host?.changed(id, to: value, isSubmitted: isSubmitted) }
  }

  func complain(_ failure: Failure) { host?.complain(failure) }
}

/// A group, whose children the card's view sees to, or a separator.
final class PlainView: ElementView {
  let widget: Widget

  init(_ kind: CardElement.Kind) {
    widget = kind == .column ? Group.column(spacing: 8) : kind == .row ? Group.wrappingRow() : Widget.separator()
  }

  func show(_ element: CardElement, isInRow: Bool) {
    widget.stretches = element.kind != .separator
    widget.style("upright", if: element.kind == .separator && isInRow)
  }
}

final class TextView: ElementView {
  private let label = Label(wrapping: "")

  var widget: Widget { label }

  func show(_ element: CardElement, isInRow: Bool) {
    label.text = element.label.breakable
    label.stretches = true
    label.style("title-3", if: element.style == .title)
    label.style("monospace", if: element.style == .mono)
    for name in ["caption", "dim-label"] { label.style(name, if: element.style == .caption) }
  }
}

final class ProgressView: ElementView {
  private let bar = ProgressBar()

  var widget: Widget { bar }

  func show(_ element: CardElement, isInRow: Bool) {
    bar.show(percent: Int((element.fraction * 100).rounded()))
    bar.stretches = true
    bar.name(element.label.nonEmpty ?? tr("Progress"))
  }
}
