internal import PopcueModel
internal import PopcueRemote

// What a sandbox may send. The keys are listed one by one, so that a new one is closed until it is added here.

extension Record {
  func requireOnly(_ keys: Set<String>) throws {
    if let key = (value.fields ?? [:]).keys.filter({ !keys.contains($0) }).min() {
      throw Failure(closedToSandboxes: "the key \(key.quoted)")
    }
  }
}

extension Request {
  private static let sandboxKeys: Set<String> = [
    "app", "id", "title", "subtitle", "body", "output", "icon", "category", "thread", "summary-argument",
    "summary-argument-count", "badge", "sound", "attachments", "user-info", "level", "relevance", "launch-image",
    "target-content", "filter-criteria", "expire", "progress", "transient", "default-label", "in", "at", "calendar",
    "repeats", "tz", "from", "until", "times", "late", "nag", "before", "actions", "link", "needs-authorization",
    "question", "awaited", "created", "nonce",
  ]

  /// `isGiven` says whether the service can have a file without reading a path of the caller's choice.
  func checkForSandbox(isGiven: (String) -> Bool) throws {
    try requireOnly(Self.sandboxKeys)
    try actions.checkForSandbox()
    try link.map(requireWebOrMail)
    if !content.icon.isAbsolutePath { try requireThemeName(content.icon) }
    try content.sound.map { try requireThemeName($0.name) }
    if let zone = schedule.zone, zone.isAbsolutePath || zone.pieces(separatedBy: "/").contains("..") {
      throw Failure(closedToSandboxes: "the zone file \(zone.quoted)")
    }
    for (path, _) in content.files {
      guard isGiven(path) else {
        throw Failure(.badFile, "\(path.quoted) was not passed in 'files', and a sandbox cannot name the host's files")
      }
      // The host opens a copy by its name, which must not make it a program or a launcher.
      guard FileType(path: path) != nil || (path == content.sound?.file && path.fileExtension == "caf") else {
        throw Failure(.badFile, "from a sandbox, \(path.quoted) needs the extension of an image, a sound or a movie")
      }
    }
  }
}

extension [Action] {
  private static let sandboxKeys: Set<String> = [
    "id", "label", "authentication-required", "destructive", "foreground", "preferred", "done", "icon", "template-icon",
    "reply", "reply-button", "reply-placeholder", "snooze", "open",
  ]

  func checkForSandbox() throws {
    for action in self {
      try action.requireOnly(Self.sandboxKeys)
      try requireThemeName(action.icon)
      try action.target.nonEmpty.map(requireWebOrMail)
    }
  }
}

extension ClientRegistration {
  func checkForSandbox() throws {
    try requireOnly(["app", "name", "icon", "listening", "quick-actions", "pushes", "presenting", "foreground"])
    try requireThemeName(identity.icon)
  }
}

/// Servers take a path or a URL wherever they take a name.
private func requireThemeName(_ name: String) throws {
  if name.utf8.contains(where: "/:".utf8.contains) { throw Failure(closedToSandboxes: "the path \(name.quoted)") }
}

private func requireWebOrMail(_ target: String) throws {
  guard target.asSafeTarget == target else {
    throw Failure(.notAllowed, "a sandbox may open only a plain http, https or mailto link, not \(target.quoted)")
  }
}
