internal import PopcueModel
internal import PopcueRemote

// What a sandbox is not shown, even of its own app: a script on the host may have sent requests in that app's name.

extension Request {
  package mutating func removeHostDetails() {
    commands = [:]
    workingFolder = ""
    searchPath = ""
    origin = nil
    link = link?.asSafeTarget
    content.hints = []
    content.verbatim = nil
    actions.removeHostDetails()
  }
}

extension [Action] {
  mutating func removeHostDetails() {
    for index in indices {
      self[index].webRequest = nil
      self[index].copiedText = nil
      self[index].target = self[index].target.asSafeTarget ?? ""
    }
  }
}

extension App {
  mutating func removeHostDetails() {
    identity.launchCommand = []
    identity.programFolder = ""
    settings.pushServer = nil
  }
}

extension HistoryEntry {
  /// Also removes the cause of a command's failure, which quotes the command's last line of errors, and any cause
  /// that is known only by its words.
  mutating func removeHostDetails() {
    faults = []
    set(outcome, because: command == nil && cause?.code != .described ? cause : nil)
    self = worded
  }
}

extension ServiceStatus {
  package mutating func removeHostDetails() {
    var shown = ServiceStatus()
    shown.version = version
    shown.startsAtLogin = startsAtLogin
    shown.server = server
    shown.buttonLimit = buttonLimit
    shown.abilities = abilities.merging(["location": false, "push": false, "wake": false]) { $1 }
    self = shown
  }
}
