import Glibc
import PopcueBasics
import PopcueSystem

/// The descriptors on which a script has asked notify-send for the id, the action or the activation token.
struct ScriptDescriptors {
  private var byFlagName: [String: Int32] = [:]

  /// Make it before opening anything, since the bus could take the number of a descriptor that the script left closed.
  init(_ flags: NotifySendFlags) {
    for flag in NotifySendFlags.Flag.descriptors {
      guard let descriptor = flags.number(flag).map(Int32.init(clamping:)), descriptor >= 0 else { continue }
      if fcntl(descriptor, F_GETFD) == -1 {
        printError(tr("--\(flag.name): descriptor \(descriptor) is not open"))
      } else {
        byFlagName[flag.name] = descriptor
      }
    }
  }

  /// A failed write is reported, and changes neither the notification nor the exit status.
  func write(line: String, for flag: NotifySendFlags.Flag) {
    guard let descriptor = byFlagName[flag.name] else { return }
    ThisProcess.surviveFailedWrites()
    let failure = Failure.catching { try writeAll(Array((line + "\n").utf8), to: descriptor, name: "--" + flag.name) }
    if let failure { printError(failure.description) }
  }
}
