import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests

// `push`.
extension Context {
  /// A bad payload costs only itself, and the status is that of the last one that was bad.
  func push() throws -> ExitStatus {
    var status = ExitStatus.done
    try PushFile.read(operands[0]) { payload in
      let failure = Failure.catching {
        var request = try payload.get()
        request.key = Key(app: options.app ?? Self.extensionsApp ?? request.key.app, id: RequestID(options[.id] ?? ""))
        try report(client.add(request), of: request, time: nil)
      }
      guard let failure else { return }
      guard failure.code != .unavailable else { throw failure }
      status = complain(failure)
    }
    return status
  }
}
