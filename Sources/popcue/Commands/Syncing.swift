import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `sync`.
extension Context {
  private static let mostLinesSaid = 20

  func sync() throws -> ExitStatus {
    let name = operands[0]
    let isDryRun = options.has(.dryRun)
    let file: SyncFile
    let report: SyncReport
    do {
      file = try options.has(.remove) ? SyncFile(emptying: name) : SyncFile(reading: name, app: app)
      var order = SyncOrder()
      order.file = file.path
      order.isDryRun = isDryRun
      report = try client.call(Interface.sync, order, files: ["parcels": .inMemory(file.encoded)])
      if let number = report.unclear { throw file.failure(ofUnclearLine: number, app: app) }
    } catch let failure as Failure where failure.exitStatus == .badInput {
      throw failure.at("nothing was synced from \(name)")
    }

    let changes = changes(in: report, of: file)
    if isDryRun, !wantsJSON {
      for change in changes { try Output.print(change.terminalSafe) }
    } else {
      sayAbridged(changes)
    }
    sayAbridged(remarks(on: report, of: file))
    let counts = [
      (report.added.count, "added"), (report.changed.count, "changed"), (report.removedCount, "removed"),
      (report.unchangedCount, "unchanged"), (report.passed.count, "passed"),
    ]
    let summary = counts.filter { $0.0 > 0 }.map { "\($0) \($1)" }.joined(separator: ", ").nonEmpty ?? "no reminders"
    say((isDryRun ? "dry run: " : "") + summary)
    if wantsJSON { try Output.print(json: jsonView(of: report, of: file)) }
    return .done
  }

  private func changes(in report: SyncReport, of file: SyncFile) -> [String] {
    let isDryRun = options.has(.dryRun)
    let time = TimeContext(now: SystemClock.now)
    func lines(_ numbers: [Int], _ verb: String, areNew: Bool) -> [String] {
      numbers.prefix(isDryRun ? .max : Self.mostLinesSaid + 1).compactMap { number in
        file.entries[number].map { entry in
          let parts = [
            "line \(number)", nextDate(of: entry, isNew: areNew, time), time.describeRepeats(of: entry.schedule),
          ]
          return
            "\(verb.padded(to: 8))\(entry.key.id)  \(entry.title)  (\(parts.compactMap { $0 }.joined(separator: ", ")))"
        }
      }
    }
    return lines(report.added, isDryRun ? "add" : "added", areNew: true)
      + lines(report.changed, isDryRun ? "change" : "changed", areNew: false)
      + report.removed.map { "\((isDryRun ? "remove" : "removed").padded(to: 8))\($0.key.id)  \($0.title)" }
  }

  /// A changed line may keep its date, which only the service knows.
  private func nextDate(of entry: SyncFile.Entry, isNew: Bool, _ time: TimeContext) -> String? {
    guard isNew || !options.has(.dryRun) else { return nil }
    let date =
      isNew
      ? time.dates(of: entry.schedule, from: time.now, count: 1).first
      : try? client.all(Interface.listPending, Query(app: entry.key.app, id: entry.key.id)).first?.due
    return date.map { "due " + time.zone.readable($0, now: time.now) }
  }

  private func remarks(on report: SyncReport, of file: SyncFile) -> [String] {
    let warnings = (report.added + report.changed).sorted().flatMap { number in
      file.entries[number]?.warnings.map { "warning: line \(number): \($0)" } ?? []
    }
    return warnings + file.repeats.map { "note: line \($0) is the same as line \($1), and counts once" }
      + report.passed.map { "note: line \($0): the time of \((file.entries[$0]?.title ?? "").quoted) has passed" }
  }

  private func sayAbridged(_ lines: [String]) {
    for line in lines.prefix(Self.mostLinesSaid) { say(line) }
    if lines.count > Self.mostLinesSaid { say("and more") }
  }

  private func jsonView(of report: SyncReport, of file: SyncFile) -> Value {
    func lines(_ numbers: [Int]) -> [Value] {
      numbers.compactMap { number in
        file.entries[number].map { $0.key.value.adding(["title": $0.title, "line": number]) }
      }
    }
    return .object([
      "file": file.path, "added": lines(report.added), "changed": lines(report.changed), "passed": lines(report.passed),
      "removed": report.removed.map { $0.key.value.adding(["title": $0.title]) }, "removed-count": report.removedCount,
      "unchanged": report.unchangedCount,
    ])
  }
}
