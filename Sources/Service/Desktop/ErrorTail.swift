internal import PopcueBasics
internal import PopcueSystem

/// Keeps the end of what a program writes to standard error, however much the program writes.
///
/// A file would grow without limit, and a pipe to the service would kill the program with SIGPIPE once the service had
/// gone. So the pipe goes to `tail`, which lasts as long as the program does.
struct ErrorTail: Sendable {
  private static let keptBytes = 400

  let reader: ChildProcess
  private let output: OpenFile

  init(reading pipe: OpenFile) throws {
    let ends = try OpenFile.pipe()
    var launch = Launch(["tail", "-c", "\(Self.keptBytes)"])
    launch.streams = [pipe.descriptor, ends.writing.descriptor, -1]
    reader = try withExtendedLifetime(ends) { try launch.start() }
    reader.whenEnded()
    output = ends.reading
  }

  /// Call it after the program has ended. It waits only a moment, since a child of that program may hold the pipe open.
  func lastLine() -> String? {
    guard !awaitReadiness(reading: [output.descriptor], timeout: .seconds(1)).isEmpty else { return nil }
    return (try? output.read(upTo: Self.keptBytes))?.lastLine
  }
}
