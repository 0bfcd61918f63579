internal import PopcueApps
internal import PopcueBasics
package import PopcueBus
package import PopcueModel
internal import PopcueSystem

/// What Flatpak says about a sandbox, in the file that it puts into the sandbox and into that of its bus proxy.
package struct FlatpakInfo {
  package enum Finding {
    case flatpak(FlatpakInfo)
    case noFlatpak
    /// The caller left the bus before it could be asked about.
    case gone
  }

  private static let policy = "Session Bus Policy"

  /// The sandbox's app, or `nil` for a bare runtime.
  package let app: AppID?
  private let hasWholeBus: Bool
  private let grantedNames: [String]

  private init?(path: String) {
    guard let text = Files.text(of: path) else { return nil }
    let file = try? KeyFile(text)
    // Flatpak requires an id of three parts or more, so no Flatpak can pass for Popcue's default app.
    app = (try? file?.text("name", in: "Application")).flatMap {
      $0.pieces(separatedBy: ".").count >= 3 ? AppID($0) : nil
    }
    hasWholeBus = (try? file?.text("sockets", in: "Context"))?.pieces(separatedBy: ";").contains("session-bus") == true
    grantedNames = (file?.keys(in: Self.policy) ?? []).filter {
      ["talk", "own"].contains(try? file?.text($0, in: Self.policy))
    }
  }

  /// The sandboxes that are running, and those that ended lately.
  package static var instances: [FlatpakInfo] {
    let folder = Environment.runtimeFolder + "/.flatpak"
    return Files.names(in: folder).compactMap { FlatpakInfo(path: "\(folder)/\($0)/info") }
  }

  /// Whether the sandbox can run commands on the host anyway, whatever Popcue refuses it.
  package var reachesHost: Bool { hasWholeBus || mayTalk(to: "org.freedesktop.Flatpak") }

  package func mayTalk(to name: String) -> Bool {
    grantedNames.contains { granted in granted.removingSuffix("*").map((name + ".").hasPrefix) ?? (granted == name) }
  }

  /// Finds out whether the caller with this unique name is in a Flatpak.
  package static func find(of caller: String, asking bus: Connection, then done: @escaping (Finding) -> Void) {
    let question = Endpoint.bus.call("GetConnectionUnixProcessID", .string(caller))
    bus.call(question) { reply in
      guard let process = try? reply.get().first?.integer else { return done(.gone) }
      let root = "/proc/\(process)/root"
      let info = FlatpakInfo(path: root + Environment.flatpakInfo)
      guard info != nil || !Files.exists(root) else { return done(.noFlatpak) }
      // The bus is asked again: if the caller has gone, another app may have had its process id when the file was read.
      bus.call(question) { reply in
        done((try? reply.get().first?.integer) == process ? info.map(Finding.flatpak) ?? .noFlatpak : .gone)
      }
    }
  }
}
