import Foundation
package import PopcueBasics
internal import PopcueSystem

/// An extension's end of its conversation with Popcue, for any point.
package final class HostConnection: Sendable {
  private static let lineBytes = 16 << 20

  private let input: OpenFile
  private let output: Locked<OpenFile>

  /// It keeps the real streams to itself, so that the extension's own `print` goes to standard error.
  package init() throws {
    input = try .standardInput()
    output = Locked(
      OpenFile(owning: try systemCall(tr("cannot keep the output")) { fcntl(1, F_DUPFD_CLOEXEC, 3) }, name: "output"))
    let nothing = try OpenFile(reading: "/dev/null")
    withExtendedLifetime(nothing) { _ = dup2(nothing.descriptor, 0) }
    dup2(2, 1)
  }

  /// Calls `receive` on a thread of its own, and ends the process with the input, after calling `atEnd`.
  package func listen(
    atEnd: @escaping @Sendable () -> Void = {}, _ receive: @escaping @Sendable (_ event: String, Value) -> Void
  ) {
    Thread.detachNewThread { [input] in
      var splitter = LineSplitter(limit: Self.lineBytes)
      while let chunk = try? input.read(), !chunk.isEmpty {
        for case .whole(let line) in splitter.take(chunk) {
          if let message = try? Value(json: line), let event = message["event"]?.text { receive(event, message) }
        }
      }
      atEnd()
      Runtime.shared.finishCalls()
      // Other threads may still be at work, so nothing is torn down under them.
      fflush(nil)
      _exit(0)
    }
  }

  /// Any line but a card may end the extension or show a notification, so its calls to the center take effect first.
  package func send(_ message: Value) {
    if message["card"] == nil { Runtime.shared.finishCalls() }
    output.withLock { try? $0.write(message.jsonLine) }
  }
}
