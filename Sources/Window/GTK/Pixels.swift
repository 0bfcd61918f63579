internal import CPopcueGTK
internal import PopcueBasics
internal import PopcueSystem

/// A decoded picture. Any thread may make one.
package final class Pixels: Sendable {
  /// Beyond these, a file is refused before it is decoded.
  package struct Limit: Sendable {
    let bytes: Int
    let pixels: Int

    package init(bytes: Int, pixels: Int) {
      self.bytes = bytes
      self.pixels = pixels
    }
  }

  /// As the file has them.
  package let width: Int
  package let height: Int
  nonisolated(unsafe) let buffer: OpaquePointer

  /// It is made smaller, if need be, to fit a square of `side`.
  package init(path: String, side: Int, limit: Limit) throws {
    _ = try OpenFile(regular: path, limit: limit.bytes)
    var size: (width: gint, height: gint) = (0, 0)
    guard gdk_pixbuf_get_file_info(path, &size.width, &size.height) != nil, size.width > 0, size.height > 0 else {
      throw Failure(.badFile, tr("\(path.lastPathPiece.quoted) is not a picture in a known format"))
    }
    let name = path.lastPathPiece.quoted
    try Limits.check(count: Int(size.width) * Int(size.height), tr("too many pixels in \(name)"), atMost: limit.pixels)
    let scale = min(1, Double(side) / Double(max(size.width, size.height)))
    let scaled = [size.width, size.height].map { max(1, gint(Double($0) * scale)) }
    let stored = try Failure.naming(name) {
      try checked { gdk_pixbuf_new_from_file_at_scale(path, scaled[0], scaled[1], 0, $0) }
    }
    defer { g_object_unref(UnsafeMutableRawPointer(stored)) }
    buffer = try gdk_pixbuf_apply_embedded_orientation(stored).required(tr("there is no memory for \(name)"))
    let isTurned = gdk_pixbuf_get_width(buffer) != scaled[0]
    width = Int(isTurned ? size.height : size.width)
    height = Int(isTurned ? size.width : size.height)
  }

  /// A picture of black and white squares, each `side` pixels wide. A square that is `true` is black.
  package init?(squares: [[Bool]], side: Int) {
    width = (squares.first?.count ?? 0) * side
    height = squares.count * side
    guard width > 0, let buffer = gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, gint(width), gint(height)) else {
      return nil
    }
    self.buffer = buffer
    gdk_pixbuf_fill(buffer, 0xFFFF_FFFF)
    for (y, row) in squares.enumerated() {
      for x in row.indices where row[x] {
        guard let square = gdk_pixbuf_new_subpixbuf(buffer, gint(x * side), gint(y * side), gint(side), gint(side))
        else { continue }
        gdk_pixbuf_fill(square, 0x0000_00FF)
        g_object_unref(UnsafeMutableRawPointer(square))
      }
    }
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(buffer))
  }
}

/// Makes a call that takes a `GError`, and throws that.
@discardableResult
func checked<T>(_ call: (UnsafeMutablePointer<UnsafeMutablePointer<GError>?>) -> T) throws -> T {
  var error: UnsafeMutablePointer<GError>?
  let result = call(&error)
  guard let error else { return result }
  defer { g_error_free(error) }
  throw Failure(.unavailable, String(cString: error.pointee.message))
}

/// A picture at a chosen height, which shrinks to fit a narrow place.
package final class Picture: Widget {
  private final class Size: CustomLayout {
    let width: Int
    let height: Int

    init(width: Int, height: Int) {
      self.width = max(1, width)
      self.height = height
    }

    func widths(of widget: Widget) -> (least: Int, natural: Int) { (min(width, 64), width) }
    func height(of widget: Widget, at room: Int) -> Int { max(1, height * min(room, width) / width) }
    func place(childrenOf widget: Widget, at width: Int) {}
  }

  package convenience init(_ pixels: Pixels, height: Int, widest: Int) {
    self.init(gtk_picture_new())
    let texture = gdk_texture_new_for_pixbuf(pixels.buffer)
    gtk_picture_set_paintable(opaque, texture)
    g_object_unref(UnsafeMutableRawPointer(texture))
    let width = min(widest, pixels.width * height / pixels.height)
    adopt(Size(width: width, height: width < widest ? height : pixels.height * width / pixels.width))
    gtk_widget_set_overflow(cast(), GTK_OVERFLOW_HIDDEN)
  }
}
