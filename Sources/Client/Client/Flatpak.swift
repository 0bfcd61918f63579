internal import PopcueBasics
internal import PopcueBus
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// The sandbox that this process may be in.
enum Flatpak {
  /// Through the sandbox's proxy, a name that is not granted looks just like one that nobody has.
  static var unreachable: Failure {
    let info = Files.text(of: Environment.flatpakInfo) ?? ""
    guard [Interface.sandboxName, Interface.endpoint.name].allSatisfy({ !info.contains($0) }) else {
      return Failure(.unavailable, tr("Popcue does not answer. It has to be installed on the host, outside Flatpak."))
    }
    let line = "--talk-name=\(Interface.sandboxName)"
    return Failure(
      .unavailable,
      tr("this Flatpak app may not talk to Popcue. Add this line to the finish-args of its manifest: \(line)"))
  }

  /// The proxy refuses this call unless the name may be owned.
  static func mayRunService(on bus: Connection) -> Bool {
    (try? bus.call(Endpoint.bus.call("ReleaseName", .string(Interface.endpoint.name)), timeout: .seconds(2))) != nil
  }
}

extension ClientRegistration {
  /// On the host, a Flatpak's exported desktop entry gives its name, its icon and the way to start it.
  func message(isSandboxed: Bool) -> Message {
    guard isSandboxed else { return Interface.attach.message(self) }
    var registration = self
    registration.identity = Identity()
    return Interface.attach.message(registration)
  }
}

extension Request {
  /// From a sandbox, a file needs a name that says what it is, where an app may have given only a type hint.
  func message(files: [String: OpenFile], isSandboxed: Bool) -> Message {
    guard isSandboxed else { return Interface.add.message(self, files: files) }
    var request = self
    var files = files
    for (index, attachment) in content.attachments.enumerated() where !attachment.path.namesMedia {
      let mediaType = FileType.all.first { $0.identifier == attachment.uniformType }?.mediaType
      guard let usual = FileType.all.first(where: { $0.mediaType == mediaType }) else { continue }
      let path = "\(attachment.path).\(usual.extensions[0])"
      request.content.attachments[index].path = path
      files[path] = files[attachment.path]
    }
    if content.sound?.file?.namesSound == false { request.content.sound?.file = nil }
    if content.sound?.name.couldBeThemeName == false { request.content.sound?.name = "" }
    let named = Set(request.content.files.map(\.path))
    return Interface.add.message(request, files: files.filter { named.contains($0.key) })
  }
}
