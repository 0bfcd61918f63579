import PopcueModel
import PopcueRequests

// `push`.
extension Context {
  func push() throws -> ExitStatus {
    var request = try Request(pushFile: operands[0])
    request.key = Key(app: options[.app] ?? request.key.app, id: options[.id] ?? "")
    try report(client.add(request), of: request, time: nil)
    return .done
  }
}
