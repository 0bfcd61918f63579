internal import CPopcueGTK
internal import PopcueBasics

// Widgets that only show something. Every text that they take is literal.

package final class Label: Widget {
  package convenience init(wrapping text: String) {
    self.init()
    self["wrap"] = true
    self.text = text
  }

  package convenience init(cut text: String) {
    self.init()
    self["single-line-mode"] = true
    gtk_label_set_ellipsize(opaque, PANGO_ELLIPSIZE_END)
    self.text = text
  }

  private convenience init() {
    self.init(gtk_label_new(nil))
    gtk_label_set_xalign(opaque, 0)
    self["max-width-chars"] = 40
  }

  /// An empty label takes no room.
  package var text: String {
    get { self["label"] }
    set {
      self["label"] = newValue
      isVisible = !newValue.isEmpty
      guard self["wrap"] else { return }
      gtk_label_set_wrap_mode(opaque, newValue.hasEndlessWord ? PANGO_WRAP_CHAR : PANGO_WRAP_WORD_CHAR)
      // GTK finds the least width by wrapping to that, and no width at all is the slowest.
      self["width-chars"] = newValue.utf8.count > 200 ? 12 : -1
    }
  }
}

package final class Icon: Widget {
  private var source: String?

  package convenience init(size: Int) {
    self.init(gtk_image_new())
    self["pixel-size"] = size
  }

  /// A themed icon or an image file. With neither, it takes no room.
  package func show(_ name: String, or standIn: String = "") {
    guard name != source else { return }
    source = name
    load(name)
    if !isVisible { load(standIn) }
  }

  private func load(_ name: String) {
    if name.isAbsolutePath {
      // At its own size, a photograph would hold tens of megabytes.
      let side = gtk_image_get_pixel_size(opaque) * 2
      let pixels = gdk_pixbuf_new_from_file_at_size(name, side, side, nil)
      isVisible = pixels != nil
      guard let pixels, let texture = gdk_texture_new_for_pixbuf(pixels) else { return }
      gtk_image_set_from_paintable(opaque, texture)
      for object in [texture, pixels] { g_object_unref(UnsafeMutableRawPointer(object)) }
    } else {
      isVisible = gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()), name) != 0
      gtk_image_set_from_icon_name(opaque, name)
    }
  }
}

package final class ProgressBar: Widget {
  package convenience init() { self.init(gtk_progress_bar_new()) }

  package func show(percent: Int?) {
    isVisible = percent != nil
    gtk_progress_bar_set_fraction(opaque, Double(percent ?? 0) / 100)
  }
}

package final class StatusPage: Widget {
  package func show(icon: String, title: String, text: String) {
    self["icon-name"] = icon
    self["title"] = title
    self["description"] = text.escaped
  }
}

/// A row of preferences, whose texts libadwaita takes as markup.
package class TitledRow: Widget {
  package convenience init(title: String, subtitle: String) {
    self.init(adw_action_row_new())
    show(title: title)
    show(subtitle: subtitle)
  }

  package func show(title: String) {
    self["title"] = title.escaped
    if isOfType(adw_expander_row_get_type()) { name(title) }
  }

  package func show(subtitle: String) { self["subtitle"] = subtitle.escaped }

  /// Puts a control at the end of an action row, and has a click on the row use it.
  package func hold(control: Widget) {
    adw_action_row_add_suffix(cast(), control.cast())
    adw_action_row_set_activatable_widget(cast(), control.cast())
  }

  /// Unfolds a row that holds others.
  package func expand() { self["expanded"] = true }
}

/// A picture, or a sound or a film with its controls.
package final class Media: Widget {
  private static let tallest: Int32 = 220

  private var stream = Object(raw: nil)

  /// `nil` if it cannot be shown.
  package static func picture(at path: String) -> Media? {
    let picture = Media(gtk_picture_new_for_filename(path))
    guard let image = gtk_picture_get_paintable(picture.opaque) else { return nil }
    gtk_widget_set_size_request(picture.cast(), -1, min(tallest, gdk_paintable_get_intrinsic_height(image)))
    return picture
  }

  /// `nil` without GTK's media backend, which is a package of its own.
  package static func player(of path: String, isVideo: Bool) -> Media? {
    let stream = gtk_media_file_new_for_filename(path)
    defer { g_object_unref(stream) }
    guard gtk_media_stream_get_error(stream) == nil else { return nil }
    let player = Media(isVideo ? gtk_video_new_for_media_stream(stream) : gtk_media_controls_new(stream))
    player.stream = Object(stream)
    player.on("unmap") {
      if let stream: UnsafeMutablePointer<GtkMediaStream> = player.stream.cast() { gtk_media_stream_pause(stream) }
    }
    for part in player.descendants(ofType: gtk_scale_get_type()) { part.name(tr("Position")) }
    for part in player.descendants(ofType: gtk_scale_button_get_type()) {
      part.name(tr("Volume"))
      part.nameIconButtons(tr("Volume"), tr("Louder"), tr("Quieter"))
    }
    player.descendants(ofType: gtk_button_get_type()).first?.name(tr("Play or Pause"))
    guard isVideo else { return player }
    gtk_widget_set_size_request(player.cast(), -1, tallest)
    // Older GTK draws a large play symbol that takes no clicks.
    player.onClick(button: 1) { gtk_media_stream_play(stream) }
    return player
  }

  package var isPlaying: Bool {
    get { stream["playing"] }
    set { stream["playing"] = newValue }
  }

  package func onPlayOrPause(_ handler: @escaping @MainActor (Bool) -> Void) {
    stream.on("notify::playing") { [stream] in handler(stream["playing"]) }
  }

  /// A file that cannot be played is found out only after a while.
  package func onFailure(_ handler: @escaping @MainActor (String) -> Void) {
    stream.on("notify::error") { [stream] in
      gtk_media_stream_get_error(stream.cast()).map { handler(String(cString: $0.pointee.message)) }
    }
  }
}
