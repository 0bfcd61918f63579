internal import PopcueBasics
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
    "question", "awaited", "created", "nonce", "starts-app",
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
    if let (path, _) = content.files.first(where: { !isGiven($0.path) }) {
      throw Failure(.badFile, "\(path.quoted) was not passed in 'files', and a sandbox cannot name the host's files")
    }
    var shown = content
    if content.sound?.file?.namesSound == true { shown.sound = nil }
    if let (path, _) = shown.files.first(where: { !$0.path.namesMedia }) {
      throw Failure(.badFile, "from a sandbox, \(path.quoted) needs the extension of an image, a sound or a movie")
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
  /// With a name and an icon of its choice, it could pass for another app in the permission prompt.
  func checkForSandbox() throws {
    try requireOnly(["app", "listening", "quick-actions", "pushes", "presenting", "foreground"])
  }
}

private func requireThemeName(_ name: String) throws {
  if !name.couldBeThemeName { throw Failure(closedToSandboxes: "the path \(name.quoted)") }
}

private func requireWebOrMail(_ target: String) throws {
  guard target.asSafeTarget == target else {
    throw Failure(.notAllowed, "a sandbox may open only a plain http, https or mailto link, not \(target.quoted)")
  }
}
