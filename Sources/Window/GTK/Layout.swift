internal import CPopcueGTK
internal import PopcueBasics

/// The widgets of a GtkBuilder file. Keep it until its root has a parent.
@MainActor package final class Layout {
  private nonisolated(unsafe) let builder: OpaquePointer?

  package init(_ file: [UInt8]) {
    builder = gtk_builder_new()
    gtk_builder_set_translation_domain(builder, textDomain)
    let isSound = gtk_builder_add_from_string(builder, String(decoding: file, as: UTF8.self), -1, nil) != 0
    precondition(isSound, "the layout cannot be read")
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(builder))
  }

  package subscript<T: Object>(id: String) -> T {
    let object = gtk_builder_get_object(builder, id)
    precondition(object != nil, "the layout has no '\(id)'")
    return T(raw: object)
  }
}
