package import PopcueBus
internal import PopcueModel
internal import PopcueSystem

/// Finds out which Flatpak app a caller is, from the file that Flatpak puts in its sandbox and in that of its bus proxy.
package enum FlatpakInfo {
  /// `done` gets `nil` for any caller that is not one.
  package static func findApp(of caller: String, asking bus: Connection, then done: @escaping (String?) -> Void) {
    let question = Endpoint.bus.call("GetConnectionUnixProcessID", .string(caller))
    bus.call(question) { reply in
      guard let process = try? reply.get().first?.integer, let app = try? app(inProcess: process) else {
        return done(nil)
      }
      // If the caller has gone, another app may have had its process id by then.
      bus.call(question) { done((try? $0.get().first?.integer) == process ? app : nil) }
    }
  }

  private static func app(inProcess id: Int) throws -> String? {
    guard let info = Files.text(of: "/proc/\(id)/root" + Environment.flatpakInfo) else { return nil }
    let name = try KeyFile(info).text("name", in: "Application")
    // Flatpak's own rule, by which none can be Popcue's default app.
    return name.flatMap { $0.pieces(separatedBy: ".").count >= 3 ? $0 : nil }
  }
}
