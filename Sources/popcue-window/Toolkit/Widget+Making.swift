import CPopcueGTK
import PopcueModel

extension Widget {
  static func column(spacing: Int32 = 8, _ children: [Widget?]) -> Widget {
    box(GTK_ORIENTATION_VERTICAL, spacing, children)
  }

  static func row(spacing: Int32 = 8, _ children: [Widget?]) -> Widget {
    box(GTK_ORIENTATION_HORIZONTAL, spacing, children)
  }

  /// Literal text that wraps, and is cut after `lines` if that is given.
  static func label(_ text: String, lines: Int32? = nil, isCentered: Bool = false) -> Widget {
    let label = Widget(gtk_label_new(nil))
    label.show(
      lines == nil ? text : text.split(whereSeparator: \.isNewline).joined(separator: " ").shortened(toBytes: 400))
    gtk_label_set_xalign(label.opaque, isCentered ? 0.5 : 0)
    gtk_label_set_justify(label.opaque, isCentered ? GTK_JUSTIFY_CENTER : GTK_JUSTIFY_LEFT)
    gtk_label_set_wrap(label.opaque, lines == 1 ? 0 : 1)
    gtk_label_set_wrap_mode(label.opaque, PANGO_WRAP_WORD_CHAR)
    gtk_label_set_max_width_chars(label.opaque, 40)
    if let lines {
      gtk_label_set_ellipsize(label.opaque, PANGO_ELLIPSIZE_END)
      gtk_label_set_lines(label.opaque, lines)
    }
    return label
  }

  /// A label that is too long is cut, rather than stretching the window.
  static func button(_ title: String, action: @escaping @MainActor () -> Void) -> Widget {
    let button = Widget(gtk_button_new_with_label(title.displayable))
    if title.count > 18 {
      let label = OpaquePointer(gtk_button_get_child(button.cast()))
      gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END)
      gtk_label_set_max_width_chars(label, 32)
    }
    return button.on("clicked", action)
  }

  static func button(icon: String, name: String, action: @escaping @MainActor () -> Void) -> Widget {
    let button = Widget(gtk_button_new_from_icon_name(icon))
    gtk_widget_set_tooltip_text(button.raw, name)
    return button.named(name).styled("flat", "circular").centered().on("clicked", action)
  }

  static func check(_ title: String) -> Widget { Widget(gtk_check_button_new_with_label(title)) }

  static func field(_ placeholder: String, isSecure: Bool = false) -> Widget {
    let field = Widget(isSecure ? gtk_password_entry_new() : gtk_entry_new())
    popcue_set_placeholder(field.raw, placeholder.displayable)
    return field.named(placeholder.nonEmpty ?? (isSecure ? "Password" : "Text")).expanding()
  }

  /// A themed icon or an image file.
  static func icon(_ name: String, size: Int32) -> Widget? {
    let theme = gtk_icon_theme_get_for_display(gdk_display_get_default())
    guard name.isAbsolutePath || gtk_icon_theme_has_icon(theme, name) != 0 else { return nil }
    let image = Widget(name.isAbsolutePath ? gtk_image_new_from_file(name) : gtk_image_new_from_icon_name(name))
    gtk_image_set_pixel_size(image.opaque, size)
    return image
  }

  /// With `tallest`, it is as tall as its content up to that. Without, it takes the room that there is.
  static func scrolling(_ content: Widget, tallest: Int32? = nil) -> Widget {
    let area = Widget(gtk_scrolled_window_new())
    gtk_scrolled_window_set_policy(area.opaque, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_child(area.opaque, content.raw)
    if let tallest {
      gtk_scrolled_window_set_propagate_natural_height(area.opaque, 1)
      gtk_scrolled_window_set_max_content_height(area.opaque, tallest)
    }
    return area.expanding(vertically: true)
  }

  /// Children of one width.
  func even() -> Widget {
    gtk_box_set_homogeneous(cast(), 1)
    return self
  }

  private static func box(_ orientation: GtkOrientation, _ spacing: Int32, _ children: [Widget?]) -> Widget {
    let box = Widget(gtk_box_new(orientation, spacing))
    for case let child? in children { box.append(child) }
    return box
  }
}
