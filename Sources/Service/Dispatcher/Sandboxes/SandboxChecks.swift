internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

// What a sandbox may send. Each record says in its `map` which of its keys are open to sandboxes.

extension Record {
  func requireOpenKeys() throws {
    if let key = keysClosedToSandboxes.min() {
      throw Failure(.notAllowed, tr("the key \(key.quoted) is not open to an app in a sandbox"))
    }
  }
}

extension Request {
  /// Throws if the request has anything that a sandbox may not send. `isGiven` says whether the service can get a file
  /// without reading a path of the caller's choice.
  func checkForSandbox(isGiven: (String) -> Bool) throws {
    try requireOpenKeys()
    try actions.checkForSandbox()
    try link.map(requireWebOrMail)
    if !content.icon.isAbsolutePath { try requireThemeName(content.icon) }
    try content.sound.map { try requireThemeName($0.name) }
    if let zone = schedule.zone, zone.isAbsolutePath || zone.pieces(separatedBy: "/").contains("..") {
      throw Failure(.notAllowed, tr("the zone file \(zone.quoted) is not open to an app in a sandbox"))
    }
    if let (path, _) = content.files.first(where: { !isGiven($0.path) }) {
      throw Failure(
        .badFile, tr("\(path.quoted) was not passed in 'files', and a sandbox cannot name the host's files"))
    }
    var shown = content
    if content.sound?.file?.namesSound == true { shown.sound = nil }
    if let (path, _) = shown.files.first(where: { !$0.path.namesMedia }) {
      throw Failure(.badFile, tr("from a sandbox, \(path.quoted) needs the extension of an image, a sound or a movie"))
    }
  }
}

extension [Action] {
  func checkForSandbox() throws {
    for action in self {
      try action.requireOpenKeys()
      try requireThemeName(action.icon)
      try action.target.nonEmpty.map(requireWebOrMail)
    }
  }
}

private func requireThemeName(_ name: String) throws {
  if !name.couldBeThemeName {
    throw Failure(.notAllowed, tr("the path \(name.quoted) is not open to an app in a sandbox"))
  }
}

private func requireWebOrMail(_ target: String) throws {
  guard target.asSafeTarget == target else {
    throw Failure(.notAllowed, tr("a sandbox may open only a plain http, https or mailto link, not \(target.quoted)"))
  }
}
