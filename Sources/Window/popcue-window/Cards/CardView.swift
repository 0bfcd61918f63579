import PopcueExtensions
import PopcueGTK
import PopcueWindowModel

/// Draws an extension's card, for every point. A new card changes only the widgets that differ.
@MainActor final class CardView {
  private typealias Part = (view: any ElementView, kept: Kept<Widget>)

  /// The drawing of one card.
  private struct Pass {
    let old: [String: Part]
    let isLive: Bool
    var counts: [CardElement.Kind: Int] = [:]
  }

  /// What it shows has changed, and no picture is still on its way.
  var onSettled: () -> Void = {}
  private(set) weak var host: CardHost?

  private let frame: Kept<Group>
  private let slot = Group.wrappingRow()
  private let spinner = Widget.spinner()
  private let note = Label(wrapping: "")
  private let fault = Label(wrapping: "")
  private let context: CardContext
  private var views: [String: Part] = [:]
  /// The keys of those that can take the keyboard, in reading order.
  private var controls: [String] = []
  private var look: CardLook?

  init(_ host: CardHost) {
    self.host = host
    frame = Kept(.column(spacing: 8, [slot, spinner, note, fault]))
    context = CardContext(host: host)
    widget.style("extension")
    note.style("dim-label")
    fault.style("error")
    context.pictures.onIdle = { [weak self] in self?.onSettled() }
    host.onRedraw = { [weak self] in self?.redraw() }
    redraw()
  }

  var widget: Widget { frame.widget }
  var isSettled: Bool { look?.isWaiting == false && context.pictures.isIdle }

  /// On its first field, if it has one.
  @discardableResult func focusField() -> Bool {
    let field = controls.compactMap { views[$0]?.view as? FieldView }.first
    field?.focus()
    return field != nil
  }

  private func redraw() {
    guard let new = host?.look, new != look || new.card != nil else { return }
    let focused = controls.firstIndex { views[$0]?.view.widget.hasFocus == true }.map { ($0, controls[$0]) }
    look = new
    spinner.isVisible = new.isWaiting
    note.text = new.note
    fault.text = new.fault.breakable
    slot.isVisible = new.card != nil
    // A card that is hidden keeps its widgets, and with them the place of the cursor.
    if new.card != nil || !new.fault.isEmpty { draw(new.card, isLive: new.isLive) }
    if let (position, key) = focused, !widget.hasFocus {
      (views[key] ?? controls.prefix(position + 1).last.flatMap { views[$0] })?.view.focus()
    }
    if isSettled { onSettled() }
  }

  private func draw(_ card: CardElement?, isLive: Bool) {
    var pass = Pass(old: views, isLive: isLive)
    views = [:]
    controls = []
    var root = CardElement(.column)
    root.children = card.map { [$0] } ?? []
    fill(slot, with: [root], isRow: false, in: &pass)
  }

  /// From the top down, so that a group is never put into one that is still inside it.
  private func fill(_ group: Group, with elements: [CardElement], isRow: Bool, in pass: inout Pass) {
    var parts: [(element: CardElement, key: String, view: any ElementView)] = []
    for element in elements {
      pass.counts[element.kind, default: 0] += 1
      let key = element.key(ordinal: pass.counts[element.kind, default: 0])
      let part = pass.old[key] ?? make(element)
      views[key] = part
      parts.append((element, key, part.view))
    }
    group.hold(parts.map(\.view.widget))
    for (element, key, view) in parts {
      view.show(element, isInRow: isRow)
      if let inner = view.widget as? Group, element.kind == .column || element.kind == .row {
        fill(inner, with: element.children, isRow: element.kind == .row, in: &pass)
      } else if !element.id.isEmpty, element.kind != .media {
        view.widget.isEnabled = element.isEnabled && pass.isLive
        if view.widget.isEnabled { controls.append(key) }
      }
    }
  }

  private func make(_ element: CardElement) -> Part {
    let view: any ElementView =
      switch element.kind {
      case .column, .row, .separator: PlainView(element.kind)
      case .text: TextView()
      case .image: PictureView(context)
      case .media: PlayerView(element, context)
      case .progress: ProgressView()
      case .list: RowsView(element, context)
      case .button: ButtonView(element, context)
      case .toggle: ToggleView(element, context)
      case .field: FieldView(element, context)
      case .choice: ChoiceView(element, context)
      }
    return (view, Kept(view.widget))
  }
}

extension CardElement {
  /// Which view of the last card it takes over.
  fileprivate func key(ordinal: Int) -> String {
    let name = id.isEmpty ? "#\(ordinal)" : "=" + id
    return "\(kind.rawValue) \(kind == .field ? size ?? 1 : 0) \(name) \(kind == .media ? source : "")"
  }
}
