internal import CPopcueGTK

package enum DesktopFiles {
  package enum Source {
    case folder
    case file(withExtension: String?)
    case sound
  }

  /// By its name and its first bytes, or by its name alone if it is not there.
  package static func mediaType(of path: String) -> String {
    let file = g_file_new_for_path(path)
    let information = g_file_query_info(file, "standard::content-type", .init(0), nil, nil)
    let guess = g_content_type_guess(path, nil, 0, nil)
    defer {
      g_free(guess)
      for case let object? in [file, information] { g_object_unref(UnsafeMutableRawPointer(object)) }
    }
    return (information.flatMap(g_file_info_get_content_type) ?? UnsafePointer(guess)).map { String(cString: $0) } ?? ""
  }

  /// The desktop's own dialog, where it has a portal. With no `name`, it asks for a folder.
  @MainActor package static func chooseDestination(
    named name: String?, over window: Window, then done: @escaping @MainActor (String?) -> Void
  ) {
    show(popcue_file_chooser_new(window.cast(), name), then: done)
  }

  /// Asks for a file or a folder that exists.
  @MainActor package static func choose(
    _ source: Source, titled title: String, over window: Window, then done: @escaping @MainActor (String?) -> Void
  ) {
    let chooser =
      switch source {
      case .folder: popcue_source_chooser_new(window.cast(), title, 1, nil, nil)
      case .file(let suffix): popcue_source_chooser_new(window.cast(), title, 0, suffix, nil)
      case .sound: popcue_source_chooser_new(window.cast(), title, 0, nil, "audio/*")
      }
    show(chooser, then: done)
  }

  @MainActor private static func show(_ chooser: gpointer?, then done: @escaping @MainActor (String?) -> Void) {
    connect(chooser, "response") { arguments in
      let path = arguments.read(1, g_value_get_int) == GTK_RESPONSE_ACCEPT.rawValue ? popcue_chosen_path(chooser) : nil
      defer { g_free(path) }
      done(path.map { String(cString: $0) })
      g_object_unref(chooser)
    }
    gtk_native_dialog_show(UnsafeMutablePointer(OpaquePointer(chooser)))
  }
}
