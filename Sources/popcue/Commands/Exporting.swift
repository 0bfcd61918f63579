import PopcueModel
import PopcueRequests
import PopcueSystem

// `export`.
extension Context {
  func export() throws -> ExitStatus {
    var status = ExitStatus.done
    let count = try Exporter(client: client, app: options[.app]).export(to: Output.print(json:)) { omission in
      let request = "\(omission.key.id.quoted) of \(omission.key.app.quoted)"
      // Even --quiet does not hide this, since a backup would otherwise lose a file unnoticed.
      printError("popcue: \(request) is exported without one of its files: \(omission.reason)".terminalSafe)
      if !omission.isGone { status = .notDelivered }
    }
    say("exported \(count.counting("request"))")
    return status
  }
}
