internal import Glibc
package import PopcueBasics

/// Runs a system call again while it is interrupted, and turns -1 into a failure that starts with `complaint`.
@discardableResult
package func systemCall<T: BinaryInteger>(
  _ complaint: @autoclosure () -> String, as code: Failure.Code = .storage, _ call: () -> T
) throws -> T {
  while true {
    let result = call()
    if result != -1 { return result }
    let number = errno
    if number != EINTR { throw Failure(code, tr("\(complaint()): \(errorText(number))")) }
  }
}

package func errorText(_ number: Int32) -> String {
  ProcessLocale.load()
  return String(cString: strerror(number))
}

package func writeAll(_ bytes: [UInt8], to descriptor: Int32, name: @autoclosure () -> String) throws {
  var rest = bytes[...]
  while !rest.isEmpty {
    let count = try systemCall(tr("cannot write \(name().quoted)")) {
      rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    }
    rest = rest.dropFirst(count)
  }
}

/// Writes a line to standard error, if anyone is listening.
package func printError(_ line: String) {
  try? writeAll(Array((line + "\n").utf8), to: STDERR_FILENO, name: tr("standard error"))
}

/// Sleeps until one of the descriptors is ready or the time is up, and returns those that are ready.
@discardableResult
package func awaitReadiness(reading: [Int32], writing: [Int32] = [], timeout: Span?) -> [Int32] {
  var watched =
    reading.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    + writing.map { pollfd(fd: $0, events: Int16(POLLOUT), revents: 0) }
  guard poll(&watched, nfds_t(watched.count), timeout?.clampedMilliseconds ?? -1) > 0 else { return [] }
  return watched.filter { $0.revents != 0 }.map(\.fd)
}
