internal import CPopcueGTK

/// A row that goes on in a new line where it has to, so that no number of children can stretch a window.
///
/// GTK's flow box would not do, since it lines its children up in columns.
final class WrappingRow: CustomLayout {
  private typealias Line = [(child: Widget, width: Int)]

  /// Marks a child that has a caption above its control.
  static let captionedStyle: String = "captioned"
  private static let gap = 10
  /// What a child that stretches is given before the line is broken.
  private static let roomForText = 120

  func widths(of widget: Widget) -> (least: Int, natural: Int) {
    let sizes = widget.children.filter(\.isVisible).map { $0.measure() }
    return (sizes.map(\.least).max() ?? 0, max(0, sizes.reduce(-Self.gap) { $0 + Self.gap + $1.natural }))
  }

  func height(of widget: Widget, at width: Int) -> Int {
    max(0, lines(of: widget, at: width).reduce(-Self.gap) { $0 + Self.gap + height(of: $1) })
  }

  func place(childrenOf widget: Widget, at width: Int) {
    let isMirrored = gtk_widget_get_direction(widget.cast()) == GTK_TEXT_DIR_RTL
    var top = 0
    for line in lines(of: widget, at: width) {
      let lineHeight = height(of: line)
      let band = controlHeight(in: line) ?? lineHeight
      var start = 0
      for (child, childWidth) in line {
        let height = child.measure(at: childWidth).least
        var area = GtkAllocation(
          x: Int32(clamping: isMirrored ? width - start - childWidth : start),
          y: Int32(clamping: top + lineHeight - (max(band, height) + height) / 2), width: Int32(clamping: childWidth),
          height: Int32(clamping: height))
        gtk_widget_size_allocate(child.cast(), &area, -1)
        start += childWidth + Self.gap
      }
      top += lineHeight + Self.gap
    }
  }

  private func height(of line: Line) -> Int { line.map { $0.child.measure(at: $0.width).least }.max() ?? 0 }

  /// The height of the tallest control that has a caption. The others of its line are centred on it.
  private func controlHeight(in line: Line) -> Int? {
    line.filter { gtk_widget_has_css_class($0.child.cast(), Self.captionedStyle) != 0 }
      .compactMap { $0.child.children.last?.measure(at: $0.width).least }.max()
  }

  private func lines(of widget: Widget, at width: Int) -> [Line] {
    var lines: [Line] = []
    var room = 0
    for child in widget.children where child.isVisible {
      let (least, natural) = child.measure()
      let wanted = max(least, min(natural, child.stretches ? Self.roomForText : width, width))
      if lines.isEmpty || wanted > room {
        lines.append([])
        room = width
      }
      lines[lines.count - 1].append((child, wanted))
      room -= wanted + Self.gap
    }
    return lines.map { stretched($0, to: width) }
  }

  /// What is left goes first to those that would wrap, and then evenly to all that stretch.
  private func stretched(_ line: Line, to width: Int) -> Line {
    var line = line
    let stretching = line.indices.filter { line[$0].child.stretches }
    for isFilling in [false, true] {
      var spare = max(0, line.reduce(width + Self.gap) { $0 - Self.gap - $1.width })
      let wishes = stretching.map {
        (index: $0, more: isFilling ? width : line[$0].child.measure().natural - line[$0].width)
      }
      for (served, wish) in wishes.sorted(by: { $0.more < $1.more }).enumerated() {
        let share = max(0, min(wish.more, spare / (wishes.count - served)))
        line[wish.index].width += share
        spare -= share
      }
    }
    return line
  }
}
