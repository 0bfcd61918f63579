internal import Glibc
package import PopcueModel
package import PopcueSystem

/// Records over a private stream, as a line of JSON each.
package final class RecordStream<Incoming: Record> {
  private let file: OpenFile
  private var buffer: [UInt8] = []

  package init(_ file: OpenFile) {
    self.file = file
  }

  package var descriptor: Int32 { file.descriptor }

  /// The records that one read completes, or `nil` once the other end has gone.
  package func read() throws -> [Incoming]? {
    guard let chunk = try? file.read(), !chunk.isEmpty else { return nil }
    let lines = (buffer + chunk).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    buffer = Array(lines.last ?? [])
    return try lines.dropLast().map { try Incoming(Value(json: $0), strict: false) }
  }

  /// If the other end has gone, the next read says so.
  package func write(_ record: some Record) {
    var rest = Array((record.value.json + "\n").utf8)[...]
    while !rest.isEmpty,
      let count = try? systemCall(
        "write", { rest.withUnsafeBytes { send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) } })
    {
      rest = rest.dropFirst(count)
    }
  }
}

/// An alert that `popcue-window` is showing. It closes when this end of their socket pair does.
package final class AlertWindow {
  private let stream: RecordStream<Alert.Event>
  private let errors: OpenFile

  package static func program() throws -> String {
    guard let path = Environment.companion(named: "popcue-window") else {
      throw Failure(
        .unavailable, "popcue-window is not installed. It comes in the package of that name, and needs libadwaita.")
    }
    return path
  }

  package init(_ alert: Alert) throws {
    try alert.validate()
    var ends: [Int32] = [0, 0]
    // Unlike a plain pipe, a socket can be written to without the risk of SIGPIPE in someone else's program.
    try systemCall("make a pipe", as: .unavailable) {
      socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
    }
    let files = ends.map { OpenFile(owning: $0, name: "a pipe") }
    stream = RecordStream(files[0])
    errors = try .inMemory()
    var launch = Launch([try Self.program(), "alert"])
    launch.streams = [ends[1], -1, errors.descriptor]
    try withExtendedLifetime(files) { try launch.start().whenEnded() }
    stream.write(alert)
  }

  package var descriptor: Int32 { stream.descriptor }

  package func update(_ alert: Alert) {
    stream.write(alert)
  }

  /// Blocks until the window has something to report.
  package func read() throws -> [Alert.Event] {
    if let events = try stream.read() { return events }
    throw Failure(.unavailable, try errors.read(at: 0).lastLine ?? "popcue-window ended without an answer")
  }

  package func close() {
    shutdown(descriptor, Int32(SHUT_RDWR))
  }
}
