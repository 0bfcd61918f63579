import Dispatch
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueWire

// `import`.
extension Context {
  private static let largestFile = 1 << 30
  private static let linesAtOnce = 4000

  func importFile() throws -> ExitStatus {
    let folder = "\(DataFolder().scratch)/\(randomLetters(10))"
    defer { Files.remove(folder) }
    let progress = Progress(isShown: Output.error.isTerminal && !options.has(.quiet))
    let count: Int
    do {
      defer { progress.show("") }
      let (items, requests) = try readItems(unpackingInto: folder, progress: progress)
      progress.show("storing \(requests.counting("request"))")
      let files = ["parcels": try OpenFile.inMemory(items)]
      count =
        options.has(.dryRun)
        ? requests : try client.call(Interface.importRequests, Nothing(), files: files, until: nil).count
    } catch let failure as Failure where failure.exitStatus == .badInput {
      let cause = failure.description.removingSuffix(".") ?? failure.description
      let source = operands[0] == "-" ? "standard input" : operands[0]
      throw Failure(failure.code, "nothing was imported from \(source): \(cause)")
    }
    say("\(options.has(.dryRun) ? "would import" : "imported") \(count.counting("request"))")
    if wantsJSON { try Output.print(json: .object(["imported": count])) }
    return .done
  }

  private func readItems(unpackingInto folder: String, progress: Progress) throws -> (bytes: [UInt8], requests: Int) {
    let items = try JSONItems(operands[0].readAsFile(limit: Self.largestFile)).all
    let reader = LineReader(time: TimeContext(now: SystemClock.now), app: app, folder: folder)
    var bytes = [UInt8]()
    var requests = 0
    var lines: [Key: Int] = [:]
    for start in stride(from: 0, to: items.count, by: Self.linesAtOnce) {
      progress.show("reading \(start) of \(items.count) (\(start * 100 / items.count)%)")
      for result in items[start...].prefix(Self.linesAtOnce).concurrentMap(reader.encode) {
        let (line, encoded, pending) = try result.get()
        if let pending, pending.slot == .main, !pending.key.id.isEmpty,
          let earlier = lines.updateValue(line, forKey: pending.key)
        {
          throw Failure(
            .invalid,
            "line \(line): line \(earlier) has the id \(pending.key.id.quoted) too, and only one would be kept")
        }
        if pending != nil { requests += 1 }
        bytes += encoded
      }
    }
    return (bytes, requests)
  }
}

extension LineReader {
  fileprivate typealias Encoded = (line: Int, bytes: [UInt8], request: (key: Key, slot: Pending.Slot)?)

  fileprivate func encode(_ item: JSONItems.Item) -> Result<Encoded, Failure> {
    Result {
      var imported = try self.item(from: item.value())
      imported.line = item.line
      return (item.line, imported.value.cbor, imported.pending.map { ($0.key, $0.slot) })
    }.mapError { Failure($0).at("line \(item.line)") }
  }
}

extension ArraySlice where Element: Sendable {
  /// Reading JSON is a third of an import's time, and each line stands alone.
  fileprivate func concurrentMap<T: Sendable>(_ transform: @Sendable (Element) -> T) -> [T] {
    let parts = Locked<[Int: [T]]>([:])
    DispatchQueue.concurrentPerform(iterations: (count + 99) / 100) { part in
      let results = dropFirst(part * 100).prefix(100).map(transform)
      parts.withLock { $0[part] = results }
    }
    return parts.withLock { $0.sorted { $0.key < $1.key }.flatMap(\.value) }
  }
}

/// One line on a terminal that is written over.
private struct Progress {
  let isShown: Bool

  func show(_ text: String) {
    if isShown { try? writeAll(Array("\r\u{1B}[K\(text)".utf8), to: Output.error.rawValue, name: "standard error") }
  }
}
