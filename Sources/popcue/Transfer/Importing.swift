import PopcueModel
import PopcueSystem
import PopcueWire

// `import`.
extension Context {
  private static let largestFile = 1 << 30

  func importFile() throws -> ExitStatus {
    let folder = "\(DataFolder().scratch)/\(randomLetters(10))"
    defer { Files.remove(folder) }
    let progress = Progress(isShown: Output.error.isTerminal && !options.has(.quiet))
    let count: Int
    do {
      defer { progress.show("") }
      let (parcels, requests) = try readParcels(unpackingInto: folder, progress: progress)
      progress.show("storing \(requests.counting("request"))")
      let files = ["parcels": try OpenFile.inMemory(parcels)]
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

  private func readParcels(unpackingInto folder: String, progress: Progress) throws -> (bytes: [UInt8], requests: Int) {
    let items = try JSONItems(operands[0].readAsFile(limit: Self.largestFile)).all
    let reader = LineReader(almanac: Almanac(now: SystemClock.now), app: app, folder: folder)
    var (bytes, requests) = ([UInt8](), 0)
    var lines: [Key: Int] = [:]
    for (index, item) in items.enumerated() {
      if index.isMultiple(of: 1000) {
        progress.show("reading \(index) of \(items.count) (\(index * 100 / items.count)%)")
      }
      try Failure.naming("line \(item.line)") {
        var parcel = try reader.parcel(from: item.value())
        parcel.line = item.line
        if let pending = parcel.pending, pending.slot == .main, !pending.key.id.isEmpty,
          let earlier = lines.updateValue(item.line, forKey: pending.key)
        {
          throw Failure(.invalid, "line \(earlier) has the id \(pending.key.id.quoted) too, and only one would be kept")
        }
        if parcel.pending != nil { requests += 1 }
        bytes += parcel.value.cbor
      }
    }
    return (bytes, requests)
  }
}

/// One line on a terminal that is written over.
private struct Progress {
  let isShown: Bool

  func show(_ text: String) {
    if isShown { try? writeAll(Array("\r\u{1B}[K\(text)".utf8), to: Output.error.rawValue, name: "standard error") }
  }
}
