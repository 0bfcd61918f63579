internal import PopcueBus
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// The sandbox that this process may be in.
enum Flatpak {
  /// Through the sandbox's proxy, a name that is not granted looks just like one that nobody has.
  static var unreachable: Failure {
    let info = Files.text(of: Environment.flatpakInfo) ?? ""
    guard !info.contains(Interface.sandboxName), !info.contains(Interface.endpoint.name) else {
      return Failure(.unavailable, "Popcue does not answer. It has to be installed on the host, outside Flatpak.")
    }
    return Failure(
      .unavailable,
      "this Flatpak app may not talk to Popcue. Add this line to the finish-args of its manifest: "
        + "--talk-name=\(Interface.sandboxName)")
  }

  /// The proxy refuses this call unless the name may be owned.
  static func mayRunService(on bus: Connection) -> Bool {
    (try? bus.call(Endpoint.bus.call("ReleaseName", .string(Interface.endpoint.name)), timeout: .seconds(2))) != nil
  }
}

extension ClientRegistration {
  /// A sandbox's paths and commands mean nothing on the host, where its exported desktop entry stands for them.
  func message(isSandboxed: Bool) -> Message {
    guard isSandboxed else { return Interface.attach.message(self) }
    var registration = self
    registration.identity = Identity()
    registration.identity.name = identity.name
    registration.identity.icon = identity.icon.isAbsolutePath ? "" : identity.icon
    return Interface.attach.message(registration)
  }
}
