internal import CPopcueGTK
internal import PopcueBasics

/// Something of GTK's. Its parent owns it, and once that has gone, setting it does nothing.
@MainActor package class Object {
  private nonisolated(unsafe) let slot = UnsafeMutablePointer<gpointer?>.allocate(capacity: 1)
  private(set) var isBeingSet = false

  /// For this module's use.
  package required init(raw: UnsafeMutableRawPointer?) {
    slot.initialize(to: raw)
    if raw != nil { g_object_add_weak_pointer(cast(), slot) }
  }

  convenience init<T>(_ pointer: UnsafeMutablePointer<T>?) {
    self.init(raw: pointer)
  }

  deinit {
    if let object = slot.pointee { g_object_remove_weak_pointer(object.assumingMemoryBound(to: GObject.self), slot) }
    slot.deallocate()
  }

  var raw: gpointer? { slot.pointee }
  /// As one of GTK's final classes or interfaces.
  var opaque: OpaquePointer? { OpaquePointer(raw) }
  /// As one of GTK's derivable classes.
  func cast<T>() -> UnsafeMutablePointer<T>? { UnsafeMutablePointer(opaque) }

  func isOfType(_ type: GType) -> Bool { g_type_check_instance_is_a(cast(), type) != 0 }

  subscript<T: PropertyValue>(property: String) -> T {
    get {
      var value = GValue()
      g_value_init(&value, g_type_from_name(T.typeName))
      defer { g_value_unset(&value) }
      if raw != nil { g_object_get_property(cast(), property, &value) }
      return T(&value)
    }
    set {
      guard raw != nil, newValue != self[property] else { return }
      var value = GValue()
      g_value_init(&value, g_type_from_name(T.typeName))
      newValue.store(in: &value)
      quietly { g_object_set_property(cast(), property, &value) }
      g_value_unset(&value)
    }
  }

  /// The handler hears only of what the user does, not of what is set through this object.
  func on(_ signal: String, of source: gpointer? = nil, _ handler: @escaping @MainActor () -> Void) {
    connect(source ?? raw, signal) { [self] _ in if !isBeingSet { handler() } }
  }

  func quietly(_ change: () -> Void) {
    isBeingSet = true
    change()
    isBeingSet = false
  }
}

protocol PropertyValue: Equatable {
  static var typeName: String { get }
  init(_ value: UnsafeMutablePointer<GValue>)
  func store(in value: UnsafeMutablePointer<GValue>)
}

extension String: PropertyValue {
  static var typeName: String { "gchararray" }
  init(_ value: UnsafeMutablePointer<GValue>) { self = g_value_get_string(value).map { String(cString: $0) } ?? "" }
  func store(in value: UnsafeMutablePointer<GValue>) { g_value_set_string(value, displayable) }

  /// For the few properties that are always markup.
  var escaped: String {
    guard let markup = g_markup_escape_text(displayable, -1) else { return "" }
    defer { g_free(markup) }
    return String(cString: markup)
  }
}

extension Bool: PropertyValue {
  static var typeName: String { "gboolean" }
  init(_ value: UnsafeMutablePointer<GValue>) { self = g_value_get_boolean(value) != 0 }
  func store(in value: UnsafeMutablePointer<GValue>) { g_value_set_boolean(value, self ? 1 : 0) }
}

/// GLib converts between this and its other numbers.
extension Int: PropertyValue {
  static var typeName: String { "gint64" }
  init(_ value: UnsafeMutablePointer<GValue>) { self = Int(g_value_get_int64(value)) }
  func store(in value: UnsafeMutablePointer<GValue>) { g_value_set_int64(value, gint64(self)) }
}
