import PopcueModel
import PopcueRequests

// `export`.
extension Context {
  func export() throws -> ExitStatus {
    let count = try Exporter(client: client, app: options[.app]).export(to: Output.print(json:))
    say("exported \(count.counting("request"))")
    return .done
  }
}
