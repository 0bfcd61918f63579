internal import CPopcueGTK
internal import PopcueBasics

/// Draws texts and pictures on the pages of a print job. Lengths are in points.
@MainActor struct PagePainter {
  private static let margin = 48.0

  /// How many pages have been drawn.
  private(set) var count = 0

  private let surface: OpaquePointer?
  private let width: Double
  private let height: Double
  /// Of page numbers from 0. Empty for all.
  private let ranges: [GtkPageRange]
  private var page: Int32 = 0

  init(on surface: OpaquePointer?, setup: OpaquePointer?, ranges: [GtkPageRange]) {
    let paperWidth = gtk_page_setup_get_paper_width(setup, GTK_UNIT_POINTS)
    let paperHeight = gtk_page_setup_get_paper_height(setup, GTK_UNIT_POINTS)
    if cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_PDF {
      cairo_pdf_surface_set_size(surface, paperWidth, paperHeight)
    }
    self.surface = surface
    self.ranges = ranges
    width = max(1, paperWidth - 2 * Self.margin)
    height = max(1, paperHeight - 2 * Self.margin)
  }

  mutating func draw(_ part: Printing.Part) {
    let canvas = cairo_create(surface)
    defer { cairo_destroy(canvas) }
    cairo_translate(canvas, Self.margin, Self.margin)
    switch part {
    case .text(let text): draw(text, on: canvas)
    case .picture(let pixels): if isWanted { draw(pixels, on: canvas) }
    }
    endPage(of: canvas)
  }

  /// A range with no end has -1 there.
  private var isWanted: Bool {
    ranges.isEmpty || ranges.contains { $0.start <= page && ($0.end < 0 || page <= $0.end) }
  }

  private mutating func endPage(of canvas: OpaquePointer?) {
    if isWanted {
      cairo_show_page(canvas)
      count += 1
    }
    page += 1
  }

  private func draw(_ pixels: Pixels, on canvas: OpaquePointer?) {
    let fit = min(1, width / Double(pixels.width), height / Double(pixels.height))
    let scale = fit * Double(pixels.width) / Double(gdk_pixbuf_get_width(pixels.buffer))
    cairo_scale(canvas, scale, scale)
    popcue_paint_pixels(canvas, pixels.buffer)
  }

  /// A paragraph of many pages is cut now and then.
  private static func pieces(of paragraph: Substring) -> [Substring] {
    var rest = paragraph
    var pieces: [Substring] = []
    repeat {
      pieces.append(rest.prefix(4000))
      rest = rest.dropFirst(4000)
    } while !rest.isEmpty
    return pieces
  }

  /// A paragraph at a time, since Pango's work grows faster than its text.
  private mutating func draw(_ text: String, on canvas: OpaquePointer?) {
    let layout = pango_cairo_create_layout(canvas)
    let font = pango_font_description_from_string("Monospace 10px")
    defer {
      pango_font_description_free(font)
      g_object_unref(UnsafeMutableRawPointer(layout))
    }
    pango_layout_set_font_description(layout, font)
    pango_layout_set_width(layout, pango_units_from_double(width))
    var top = 0.0
    for paragraph in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).flatMap(Self.pieces) {
      let words = String(paragraph).displayable
      pango_layout_set_wrap(layout, words.hasEndlessWord ? PANGO_WRAP_CHAR : PANGO_WRAP_WORD_CHAR)
      pango_layout_set_text(layout, words, -1)
      var link = pango_layout_get_lines_readonly(layout)
      while let line = link?.pointee.data.assumingMemoryBound(to: PangoLayoutLine.self) {
        var extent = PangoRectangle()
        pango_layout_line_get_extents(line, nil, &extent)
        if top + pango_units_to_double(extent.height) > height, !paragraph.isEmpty {
          endPage(of: canvas)
          top = 0
        }
        cairo_move_to(canvas, 0, top - pango_units_to_double(extent.y))
        if isWanted { pango_cairo_show_layout_line(canvas, line) }
        top += pango_units_to_double(extent.height)
        link = link?.pointee.next
      }
    }
  }
}
