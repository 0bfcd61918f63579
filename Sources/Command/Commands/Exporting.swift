import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem

// `export`.
extension Context {
  func export() throws -> ExitStatus {
    var status = ExitStatus.done
    var stream = JSONStream(.lines)
    let count = try Exporter(client: client, app: options.app).export { line in
      try stream.append(line)
    } omit: { omission in
      let request = "\(omission.key.id.quoted) of \(omission.key.app.quoted)"
      // Even --quiet does not hide this, since a backup would otherwise lose a file unnoticed.
      printError("popcue: \(request) is exported without one of its files: \(omission.reason)".terminalSafe)
      if !omission.isGone { status = .notDelivered }
    }
    try stream.finish()
    say("exported \(count.counting("request"))")
    say(
      "note: an export leaves out history, unanswered notifications, badges, subscriptions, buttons that make "
        + "web requests, and the choices of extensions. 'popcue backup' keeps everything.")
    return status
  }
}
