internal import CPopcueGTK
package import PopcueModel

/// GTK's print dialog, and a job for the printer that is chosen there.
@MainActor package enum Printing {
  /// Each starts on a new page.
  package enum Part: Sendable {
    case text(String)
    case picture(Pixels)
  }

  package enum Document: Sendable {
    /// PDF or PostScript, which goes as it is.
    case file(String)
    case parts([Part])
  }

  /// In points.
  private static let margin = 48.0

  /// The result is `false` if the dialog was cancelled.
  package static func print(
    _ document: Document, titled title: String, over window: Window,
    then done: @escaping @MainActor (Result<Bool, Failure>) -> Void
  ) {
    let dialog = Window(gtk_print_unix_dialog_new("Print", window.cast()))
    dialog["modal"] = true
    dialog["embed-page-setup"] = true
    gtk_print_unix_dialog_set_manual_capabilities(dialog.opaque, GTK_PRINT_CAPABILITY_GENERATE_PDF)
    connect(dialog.raw, "response") { arguments in
      defer { dialog.destroy() }
      guard arguments.read(1, g_value_get_int) == GTK_RESPONSE_OK.rawValue else { return done(.success(false)) }
      if let failure = Failure.catching({ try send(document, titled: title, as: dialog, then: done) }) {
        done(.failure(failure))
      }
    }
    dialog.present(over: window)
  }

  private static func send(
    _ document: Document, titled title: String, as dialog: Window,
    then done: @escaping @MainActor (Result<Bool, Failure>) -> Void
  ) throws {
    let printer = try gtk_print_unix_dialog_get_selected_printer(dialog.opaque).required("no printer was chosen")
    let setup = gtk_print_unix_dialog_get_page_setup(dialog.opaque)
    let job = gtk_print_job_new(title.displayable, printer, gtk_print_unix_dialog_get_settings(dialog.opaque), setup)
    switch document {
    case .file(let path):
      try checked { gtk_print_job_set_source_file(job, path, $0) }
    case .parts(let parts):
      let surface = try checked { gtk_print_job_get_surface(job, $0) }
      draw(parts, on: surface, setup: setup)
      cairo_surface_finish(surface)
    }
    let sent = Callback.retain { _ in
      let complaint = g_object_get_data(UnsafeMutablePointer(job), "popcue-error")
      done(
        complaint.map { .failure(Failure(.unavailable, String(cString: $0.assumingMemoryBound(to: CChar.self)))) }
          ?? .success(true))
      return false
    }
    gtk_print_job_send(job, jobWasSent, sent, releaseCallback)
  }

  private static func draw(_ parts: [Part], on surface: OpaquePointer?, setup: OpaquePointer?) {
    let paper = (
      width: gtk_page_setup_get_paper_width(setup, GTK_UNIT_POINTS),
      height: gtk_page_setup_get_paper_height(setup, GTK_UNIT_POINTS)
    )
    if cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_PDF {
      cairo_pdf_surface_set_size(surface, paper.width, paper.height)
    }
    let area = (width: max(1, paper.width - 2 * margin), height: max(1, paper.height - 2 * margin))
    for part in parts {
      let canvas = cairo_create(surface)
      cairo_translate(canvas, margin, margin)
      switch part {
      case .text(let text): draw(text, on: canvas, in: area)
      case .picture(let pixels):
        let scale = min(1, area.width / Double(pixels.width), area.height / Double(pixels.height))
        let factor = scale * Double(pixels.width) / Double(gdk_pixbuf_get_width(pixels.buffer))
        cairo_scale(canvas, factor, factor)
        popcue_paint_pixels(canvas, pixels.buffer)
      }
      cairo_show_page(canvas)
      cairo_destroy(canvas)
    }
  }

  /// A paragraph at a time, since Pango's work grows faster than its text.
  private static func draw(_ text: String, on canvas: OpaquePointer?, in area: (width: Double, height: Double)) {
    let layout = pango_cairo_create_layout(canvas)
    let font = pango_font_description_from_string("Monospace 7.5")
    defer {
      pango_font_description_free(font)
      g_object_unref(UnsafeMutableRawPointer(layout))
    }
    pango_layout_set_font_description(layout, font)
    pango_layout_set_width(layout, pango_units_from_double(area.width))
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
    var top = 0.0
    for paragraph in text.displayable.trimmed.pieces(separatedBy: "\n") {
      pango_layout_set_text(layout, paragraph, -1)
      var link = pango_layout_get_lines_readonly(layout)
      while let line = link?.pointee.data.assumingMemoryBound(to: PangoLayoutLine.self) {
        var extent = PangoRectangle()
        pango_layout_line_get_extents(line, nil, &extent)
        if top + pango_units_to_double(extent.height) > area.height {
          cairo_show_page(canvas)
          top = 0
        }
        cairo_move_to(canvas, 0, top - pango_units_to_double(extent.y))
        pango_cairo_show_layout_line(canvas, line)
        top += pango_units_to_double(extent.height)
        link = link?.pointee.next
      }
    }
  }
}

private let releaseCallback: GDestroyNotify = { Callback.release($0) }

/// The error lasts only for this call, so it goes along on the job.
private let jobWasSent: GtkPrintJobCompleteFunc = { job, callback, error in
  g_object_set_data(UnsafeMutablePointer(job), "popcue-error", error?.pointee.message)
  _ = Callback.run(callback)
}
