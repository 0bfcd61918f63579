package import PopcueBasics
package import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// A running extension of any point: its process, its lines of JSON, and the limits on them.
///
/// Its calls block, so a host with a loop gives it a thread. Nothing that it has started outlives it, or the host.
package final class ExtensionProcess {
  /// Something that passed between the two, for an author to see.
  package enum Trace: Sendable {
    case sent(Value)
    case received(String)
    case complained(String)
  }

  package static let protocolVersion: Int = 1
  /// Set in an extension's environment, to its name.
  package static let nameVariable: String = "POPCUE_EXTENSION"
  /// Set in an extension's environment, to its app's id.
  package static let appVariable: String = "POPCUE_APP_ID"
  private static let lineBytes = 1 << 20
  private static let bytesPerSecond = 4 << 20
  private static let linesPerSecond = 1000
  /// Printing all of a flood would slow it to below the limit.
  private static let tracedErrorBytes = 64 << 10
  /// For leaving by itself once its input has ended.
  private static let grace: Span = .seconds(1)
  /// For writing out its buffer then. A push has only a second to spare after its extension's deadline.
  private static let flushTime: Span = .milliseconds(500)

  package let folders: ExtensionFolders
  /// In bytes.
  package private(set) var sentCount: Int = 0
  private let trace: (Trace) -> Void
  private let workFolder: WorkFolder
  private let supervisor: ChildProcess
  private var lifeline: OpenFile?
  private var input: OpenFile?
  private var output: OpenFile?
  private var errors: OpenFile?
  private var unsent: ArraySlice<UInt8> = []
  private var hasGreeted = false
  private var splitter = LineSplitter(limit: ExtensionProcess.lineBytes)
  private var lines: ArraySlice<LineSplitter.Line> = []
  private var errorOutput = ErrorOutput()
  private var lastSecond = (start: Span.zero, bytes: 0, errorBytes: 0, lines: 0)
  private var status: Int32?

  package init(
    _ manifest: Manifest, environment: [String: String], data: DataFolder = DataFolder(),
    trace: @escaping (Trace) -> Void = { _ in }
  )
    throws(Cause)
  {
    self.trace = trace
    do {
      if let fault = manifest.fault { throw Failure(.invalid, fault) }
      workFolder = try WorkFolder(in: data)
      folders = ExtensionFolders(work: workFolder.path, own: manifest.folder)
      let shared = try data.makeSharedFolder(of: manifest.app.text)
      var launch = Launch(manifest.command)
      launch.folder = folders.work
      launch.environment = environment.merging([
        Self.nameVariable: manifest.id.text, Self.appVariable: manifest.app.text,
        "POPCUE_EXTENSION_FOLDER": manifest.folder,
        "POPCUE_SHARED_FOLDER": shared, "TMPDIR": folders.work,
      ]) { $1 }
      let pipes = try (0..<4).map { _ in try OpenFile.pipe() }
      launch.streams = [pipes[0].reading, pipes[1].writing, pipes[2].writing].map(\.descriptor)
      launch.lifeline = pipes[3].reading.descriptor
      supervisor = try withExtendedLifetime(pipes) { try launch.start() }
      input = pipes[0].writing
      output = pipes[1].reading
      errors = pipes[2].reading
      lifeline = pipes[3].writing
    } catch {
      throw Cause(.extensionUnusable, detail: Failure(error).description)
    }
    input?.stopBlocking()
  }

  deinit {
    kill()
  }

  /// It is written as fast as the extension reads, during ``next(until:orFor:)``.
  package func send(_ message: Value) {
    let message = hasGreeted ? message : message.adding(["protocol": Self.protocolVersion])
    hasGreeted = true
    let line = message.jsonLine
    unsent += line
    sentCount += line.count
    trace(.sent(message))
  }

  /// How much of that it has read.
  package var readCount: Int { sentCount - unsent.count - (input?.unreadCount ?? 0) }

  /// Its next message, or `nil` at the deadline, in uptime, or once one of the `wakers` is readable.
  package func next(until deadline: Span, orFor wakers: [Int32] = []) throws(Cause) -> Value? {
    while true {
      if let line = lines.popFirst() { return try message(in: line) }
      guard output != nil else { throw ending() }
      guard try exchange(until: deadline, orFor: wakers) else { return nil }
    }
  }

  /// Ends its input, which asks it to stop, and gives it a moment to.
  package func finish() {
    try? awaitEnd()
  }

  /// Stops one that has missed a deadline, and returns the cause. `missed` says what did not come.
  ///
  /// A script that buffers its output, or that reads all of its input first, answers as soon as that input ends.
  package func timeOut(_ missed: String) -> Cause {
    let detail = errorOutput.lastWords.map { tr("\(missed), and its standard error ends with \($0.quoted)") } ?? missed
    let deadline = SystemClock.uptime + Self.flushTime
    var hasWritten = false
    input = nil
    lines = []
    while output != nil, (try? exchange(until: deadline, orFor: [])) == true {
      while let line = lines.popFirst() { hasWritten = hasWritten || (try? message(in: line)) != nil }
    }
    kill()
    if hasWritten, output == nil { return Cause(.extensionUnflushed) }
    return Cause(.extensionTimedOut, detail: detail)
  }

  @discardableResult
  package func kill() -> Int32 {
    lifeline = nil
    let ended = status ?? supervisor.wait().status
    status = ended
    return ended
  }

  private func awaitEnd() throws(Cause) {
    input = nil
    defer { kill() }
    let deadline = SystemClock.uptime + Self.grace
    while output != nil || errors != nil, try exchange(until: deadline, orFor: []) { lines = [] }
  }

  private func ending() -> Cause {
    do { try awaitEnd() } catch { return error }
    // Its standard error is still open only if it had to be killed.
    guard errors == nil else {
      return Cause(.extensionNonsense, detail: tr("it closed its standard output, and ran on"))
    }
    return Cause(.extensionStopped, detail: errorOutput.lastWords ?? "", number: Int(kill()))
  }

  /// Waits once for any of its streams. Returns false if it is time to stop waiting.
  private func exchange(until deadline: Span, orFor wakers: [Int32]) throws(Cause) -> Bool {
    guard SystemClock.uptime < deadline else { return false }
    let ready = awaitReadiness(
      reading: [output, errors].compactMap { $0?.descriptor } + wakers,
      writing: [input].compactMap { unsent.isEmpty ? nil : $0?.descriptor }, timeout: deadline - SystemClock.uptime)
    if let input, ready.contains(input.descriptor) {
      // One that has closed its input may still answer.
      unsent = unsent.dropFirst((try? input.writeSome(unsent)) ?? unsent.count)
    }
    if let chunk = Self.read(&errors, ifAmong: ready), !chunk.isEmpty {
      if errorOutput.count < Self.tracedErrorBytes { trace(.complained(String(decoding: chunk, as: UTF8.self))) }
      errorOutput.append(chunk)
      try count(errorBytes: chunk.count)
    }
    if let chunk = Self.read(&output, ifAmong: ready) {
      let new = chunk.isEmpty ? splitter.endLine() : splitter.take(chunk)
      lines += new
      try count(bytes: chunk.count, lines: new.count)
    }
    return !wakers.contains(where: ready.contains)
  }

  /// At its end, the stream is let go and the chunk is empty.
  private static func read(_ stream: inout OpenFile?, ifAmong ready: [Int32]) -> [UInt8]? {
    guard let file = stream, ready.contains(file.descriptor) else { return nil }
    let chunk = (try? file.read()) ?? []
    if chunk.isEmpty { stream = nil }
    return chunk
  }

  private func count(bytes: Int = 0, errorBytes: Int = 0, lines: Int = 0) throws(Cause) {
    if SystemClock.uptime - lastSecond.start > .seconds(1) { lastSecond = (SystemClock.uptime, 0, 0, 0) }
    lastSecond.bytes += bytes
    lastSecond.errorBytes += errorBytes
    lastSecond.lines += lines
    if lastSecond.lines > Self.linesPerSecond {
      let limit = Self.linesPerSecond
      throw Cause(.extensionFlooded, detail: tr(limit, one: "\(limit) line a second", other: "\(limit) lines a second"))
    }
    guard lastSecond.bytes + lastSecond.errorBytes > Self.bytesPerSecond else { return }
    let limit = Self.bytesPerSecond
    let detail =
      lastSecond.errorBytes > lastSecond.bytes
      ? tr(
        limit, one: "\(limit) byte a second, on its standard error",
        other: "\(limit) bytes a second, on its standard error")
      : tr(
        limit, one: "\(limit) byte a second, on its standard output",
        other: "\(limit) bytes a second, on its standard output")
    throw Cause(.extensionFlooded, detail: detail)
  }

  private func message(in line: LineSplitter.Line) throws(Cause) -> Value {
    guard case .whole(let bytes) = line else {
      let limit = Self.lineBytes
      throw Cause(
        .extensionFlooded, detail: tr(limit, one: "\(limit) byte in a line", other: "\(limit) bytes in a line"))
    }
    let text = String(decoding: bytes, as: UTF8.self).trimmed
    trace(.received(text))
    guard let message = try? Value(json: bytes), message.fields != nil else {
      throw Cause(.extensionNonsense, detail: tr("\(text.quoted) is not a JSON object on one line"))
    }
    return message
  }
}
