internal import Glibc
package import PopcueBasics
package import PopcueModel
internal import PopcueSystem

package typealias AlertWindow = HelperWindow<Alert, Alert.Event>
package typealias ShareWindow = HelperWindow<ShareOrder, ShareOrder.Event>

/// What `popcue-window` is showing for this program. It closes when this end of their socket pair does.
package final class HelperWindow<Order: Record, Event: Record> {
  private let stream: RecordStream<Event>
  private let errors: OpenFile

  package static func program() throws -> String {
    guard let path = Environment.companion(named: "popcue-window") else {
      throw Failure(
        .unavailable, tr("popcue-window is not installed. It comes in the package of that name, and needs libadwaita."))
    }
    return path
  }

  fileprivate init(_ order: Order, mode: String) throws {
    var ends: [Int32] = [0, 0]
    // Unlike a plain pipe, a socket can be written to without the risk of SIGPIPE in someone else's program.
    try systemCall(tr("cannot make a pipe"), as: .unavailable) {
      socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    }
    let files = ends.map { OpenFile(owning: $0, name: tr("a pipe")) }
    stream = RecordStream(files[0])
    errors = try .inMemory()
    var launch = Launch([try Self.program(), mode])
    launch.streams = [ends[1], -1, errors.descriptor]
    try withExtendedLifetime(files) { try launch.start().whenEnded() }
    stream.write(order)
  }

  package var descriptor: Int32 { stream.descriptor }

  package func update(_ order: Order) {
    stream.write(order)
  }

  /// Blocks until the window has something to report.
  package func read() throws -> [Event] {
    if let events = try stream.read() { return events }
    throw Failure(.unavailable, try errors.read(at: 0).lastLine ?? tr("popcue-window ended without an answer"))
  }

  package func close() {
    shutdown(descriptor, Int32(SHUT_RDWR))
  }
}

extension AlertWindow {
  package convenience init(_ alert: Alert) throws {
    try alert.validate()
    try self.init(alert, mode: "alert")
  }
}

extension ShareWindow {
  package convenience init(_ order: ShareOrder) throws {
    try order.validate()
    try self.init(order, mode: "share")
  }
}
