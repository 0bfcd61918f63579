internal import CPopcueGTK
internal import PopcueBasics

/// An app with a desktop entry, as GIO knows it.
package struct InstalledApp: Sendable {
  package let id: String
  package let name: String
  package let icon: String
  package let program: String

  /// The default one first.
  package static func opening(_ type: String) -> [InstalledApp] {
    var list = g_app_info_get_all_for_type(type)
    if let usual = g_app_info_get_default_for_type(type, 0) {
      list = g_list_prepend(list, UnsafeMutableRawPointer(usual))
    }
    defer { g_list_free_full(list, g_object_unref) }
    return items(of: list).map(InstalledApp.init).distinct(by: \.id)
  }

  @MainActor package static func launch(_ id: String, with addresses: [String]) throws {
    let all = g_app_info_get_all()
    defer { g_list_free_full(all, g_object_unref) }
    let app = try items(of: all).first { InstalledApp($0).id == id }.required(tr("\(id.quoted) is no longer installed"))
    let context = gdk_display_get_app_launch_context(gdk_display_get_default())
    let list = addresses.reversed().reduce(nil) { g_list_prepend($0, g_strdup($1)) }
    defer {
      g_list_free_full(list, g_free)
      g_object_unref(UnsafeMutableRawPointer(context))
    }
    try checked { g_app_info_launch_uris(app, list, UnsafeMutablePointer(context), $0) }
    // An app that is started over the bus has only been sent a message so far.
    if let bus = g_application_get_dbus_connection(g_application_get_default()) {
      g_dbus_connection_flush_sync(bus, nil, nil)
    }
  }

  private static func items(of list: UnsafeMutablePointer<GList>?) -> [OpaquePointer] {
    list.map { sequence(first: $0, next: \.pointee.next).compactMap { OpaquePointer($0.pointee.data) } } ?? []
  }

  private init(_ app: OpaquePointer) {
    func text(_ pointer: UnsafePointer<CChar>?) -> String { pointer.map { String(cString: $0) } ?? "" }
    let iconName = g_app_info_get_icon(app).flatMap(g_icon_to_string)
    defer { g_free(iconName) }
    id = text(g_app_info_get_id(app))
    name = text(g_app_info_get_display_name(app))
    icon = text(iconName)
    program = text(g_app_info_get_executable(app))
  }
}
