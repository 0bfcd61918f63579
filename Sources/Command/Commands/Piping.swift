import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem

// `--body -` and `--progress -`.
extension Context {
  /// An endless input must not keep the notification back for ever.
  private static let mostPipedBytes = 1 << 30
  private static let longestProgressLine = 4 << 10

  /// What `--body` gives.
  func body() throws -> String? {
    try options.value(.body) { $0 == "-" ? try pipedBody() : $0 }
  }

  private func pipedBody() throws -> String {
    let input = try OpenFile.standardInput()
    // There is room for a final line ending, which is dropped.
    var tail = OutputTail(capacity: Limits.bodyBytes + 2)
    if input.size > Self.mostPipedBytes {
      tail.append(try input.read(upTo: 2 * Limits.bodyBytes, at: input.size - 2 * Limits.bodyBytes))
    } else {
      while tail.totalCount < Self.mostPipedBytes, case let chunk = try input.read(), !chunk.isEmpty {
        tail.append(chunk)
      }
    }
    if let body = tail.whole?.withoutFinalLineEnding,
      body.utf8.count <= Limits.bodyBytes
    {
      return body
    }
    warn(tr("the body is over the limit of \(Limits.bodyBytes) bytes, so only its end is kept"))
    let end = tail.lastLines(.max)
    return end.hasPrefix(.cutMark) ? end : .cutMark + end
  }

  /// Updates one popup for each new value. The input is read to its end whatever happens, or its writer would die.
  func followProgress() throws -> ExitStatus {
    try require(options[.body] != "-", tr("only one of --body and --progress can read standard input"))
    if let option = [Option.wait, .timeout, .dryRun, .ifAny].first(where: options.has) {
      throw Failure(.invalid, tr("\(option.spelling) does not go with '--progress -'"))
    }
    let rest = Context(options: options.without([.progress]), operands: operands)
    var request = try rest.makeRequest(text: operands, isImmediate: true)
    try shedUnreadableFiles(of: &request.content)
    try request.validate()
    var hasReported = false
    var failure: Failure?
    func show() {
      failure = Failure.catching {
        let receipt = try client.add(request)
        request.key = receipt.key
        if !hasReported { try report(receipt, of: request, time: nil) }
        hasReported = true
      }
    }
    try Self.eachLine(of: .standardInput()) { line in
      guard let value = Self.percentage(in: line), value != request.content.progress, !client.isServiceSilent else {
        return
      }
      request.content.progress = value
      show()
    }
    if request.content.progress == nil {
      warn(tr("--progress: standard input had no number"))
      show()
    }
    return failure.map(complain) ?? .done
  }

  /// Meters end their lines with a carriage return.
  private static func eachLine(of input: OpenFile, _ body: (String) -> Void) throws {
    var line: [UInt8] = []
    while case let chunk = try input.read(), !chunk.isEmpty {
      for byte in chunk {
        if byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") {
          body(String(decoding: line, as: UTF8.self))
          line = []
        } else if line.count < longestProgressLine {
          line.append(byte)
        }
      }
    }
    body(String(decoding: line, as: UTF8.self))
  }

  /// A line that is a number, or the number before its first `%`.
  private static func percentage(in line: String) -> Int? {
    let marked = line.splitOnce(at: "%").map { head, _ in
      String(head.trimmed.reversed().prefix { $0.isNumber || ".,".contains($0) }.reversed())
    }
    let number = Double((marked ?? line.trimmed).replacingScalars { $0 == "," ? "." : nil })
    return number.flatMap { $0.isFinite ? Int(min(max($0, 0), 100)) : nil }
  }
}
