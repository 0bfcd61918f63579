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
      let key = omission.key
      let text = tr("\(key.id.quoted) of \(key.app.quoted) is exported without one of its files: \(omission.reason)")
      // Even --quiet does not hide this, since a backup would otherwise lose a file unnoticed.
      printError("popcue: " + text.terminalSafe)
      if !omission.isGone { status = .notDelivered }
    }
    try stream.finish()
    say(tr(count, one: "exported \(count) request", other: "exported \(count) requests"))
    note(
      tr(
        """
        an export leaves out history, unanswered notifications, badges, subscriptions, buttons that make web requests, \
        and the choices of extensions. 'popcue backup' keeps everything.
        """
      ))
    return status
  }
}
