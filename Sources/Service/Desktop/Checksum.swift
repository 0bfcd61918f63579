internal import CPopcueGLib

/// SHA-256 of bytes that come in pieces, by GLib.
package final class Checksum {
  private let state: OpaquePointer = g_checksum_new(G_CHECKSUM_SHA256)

  package init() {}

  deinit {
    g_checksum_free(state)
  }

  package func add(_ bytes: [UInt8]) {
    g_checksum_update(state, bytes, bytes.count)
  }

  /// Returns the checksum in hexadecimal. No bytes can be added afterwards.
  package func finish() -> String { String(cString: g_checksum_get_string(state)) }
}
