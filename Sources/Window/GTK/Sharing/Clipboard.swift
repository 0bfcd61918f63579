internal import CPopcueGTK

/// The clipboard holds nothing itself: what is copied lasts only while this process serves it.
@MainActor package enum Clipboard {
  /// `data` is the same content in other media types. The program goes on, with or without a window, until something
  /// else is copied.
  package static func copy(text: String, data: [(type: String, bytes: [UInt8])], picture: Pixels?) {
    var providers = data.map { type, bytes in
      let copy = g_bytes_new(bytes, gsize(bytes.count))
      defer { g_bytes_unref(copy) }
      return gdk_content_provider_new_for_bytes(type, copy)
    }
    if let picture {
      let texture = UnsafeMutableRawPointer(gdk_texture_new_for_pixbuf(picture.buffer))
      providers.append(provider(of: gdk_texture_get_type()) { g_value_take_object($0, texture) })
    }
    providers.append(provider(of: g_type_from_name(String.typeName)) { g_value_set_string($0, text) })
    let clipboard = gdk_display_get_clipboard(gdk_display_get_default())
    let content = gdk_content_provider_new_union(&providers, gsize(providers.count))
    gdk_clipboard_set_content(clipboard, content)
    g_object_unref(content)
    g_application_hold(g_application_get_default())
    connect(UnsafeMutableRawPointer(clipboard), "changed") { _ in
      if gdk_clipboard_is_local(clipboard) == 0 { Application.quit() }
    }
  }

  private static func provider(of type: GType, fill: (UnsafeMutablePointer<GValue>) -> Void)
    -> UnsafeMutablePointer<GdkContentProvider>?
  {
    var value = GValue()
    g_value_init(&value, type)
    defer { g_value_unset(&value) }
    fill(&value)
    return gdk_content_provider_new_for_value(&value)
  }
}
