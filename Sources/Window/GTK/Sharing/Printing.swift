internal import CPopcueGTK
package import PopcueBasics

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

  /// The result is `false` if the dialog was cancelled.
  package static func print(
    _ document: Document, titled title: String, over window: Window,
    then done: @escaping @MainActor (Result<Bool, Failure>) -> Void
  ) {
    let dialog = Window(gtk_print_unix_dialog_new(tr("Print"), window.cast()))
    dialog["modal"] = true
    dialog["destroy-with-parent"] = true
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
    let printer = try gtk_print_unix_dialog_get_selected_printer(dialog.opaque).required(tr("no printer was chosen"))
    let setup = gtk_print_unix_dialog_get_page_setup(dialog.opaque)
    let settings = gtk_print_unix_dialog_get_settings(dialog.opaque)
    let ranges = chosenPages(in: settings)
    if case .file = document, !ranges.isEmpty {
      try require(gtk_printer_is_virtual(printer) == 0, tr("only a printer can take some of a document's pages"))
      let spelled = ranges.map { "\($0.start + 1)-\($0.end < 0 ? Int32.max : $0.end + 1)" }
      gtk_print_settings_set(settings, "cups-page-ranges", spelled.joined(separator: ","))
    }
    let job = gtk_print_job_new(title.displayable, printer, settings, setup)
    switch document {
    case .file(let path):
      try checked { gtk_print_job_set_source_file(job, path, $0) }
    case .parts(let parts):
      let surface = try checked { gtk_print_job_get_surface(job, $0) }
      var painter = PagePainter(on: surface, setup: setup, ranges: ranges)
      for part in parts { painter.draw(part) }
      cairo_surface_finish(surface)
      try require(painter.count > 0, tr("it has none of the pages that were chosen"))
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

  /// GTK leaves these to the program.
  private static func chosenPages(in settings: OpaquePointer?) -> [GtkPageRange] {
    guard gtk_print_settings_get_print_pages(settings) == GTK_PRINT_PAGES_RANGES else { return [] }
    var count: Int32 = 0
    let ranges = gtk_print_settings_get_page_ranges(settings, &count)
    defer { g_free(ranges) }
    return Array(UnsafeBufferPointer(start: ranges, count: Int(count)))
  }
}

private let releaseCallback: GDestroyNotify = { Callback.release($0) }

/// The error lasts only for this call, so it goes along on the job.
private let jobWasSent: GtkPrintJobCompleteFunc = { job, callback, error in
  g_object_set_data(UnsafeMutablePointer(job), "popcue-error", error?.pointee.message)
  _ = Callback.run(callback)
}
