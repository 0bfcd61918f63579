internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueSystem

/// Turns the objects of an import file into items.
///
/// A key that is named as an option is read as that option. Any other is a field of the D-Bus interface, which is how
/// an export keeps what has no option.
struct LineReader {
  private static let options: [String: Option] = Dictionary(
    uniqueKeysWithValues: (.content + .responses + .bounds + [
      .before, .exceptCalendar, .afterDone, .alarm, .wake, .list, .late, .radius, .leaving, .repeats,
    ]
      as [Option])
      .filter { $0 != .body }.map { ($0.name, $0) })
  private static let timings: [(key: String, make: @Sendable (String) -> Timing)] = [
    ("in", { .after($0) }), ("at", { .at($0) }), ("every", { .every($0) }), ("near", { .near($0) }),
    ("cycle", { .cycle($0) }),
  ]
  private static let dateKeys = ["next", "next-before-pause", "paused-at", "paused-until"]

  let time: TimeContext
  /// For a line that names none.
  let app: AppID
  /// Where embedded files are written for the service to copy.
  let folder: String

  /// Passes `warn` what may surprise the person who spelled its time.
  func item(from line: Value, warn: (String) -> Void = { _ in }) throws -> ImportItem {
    var fields = line.fields ?? [:]
    for case (let key, .null) in line.fields ?? [:] { fields[key] = nil }
    var item = ImportItem()
    if fields["app"] == nil { fields["app"] = app.value }
    switch fields.removeValue(forKey: "kind") {
    case nil: item.pending = try pending(from: consume fields, warn: warn)
    case .text("app"): item.app = try App(.fields(fields), strict: true)
    case .text("categories"): item.categories = try CategoryChange(.fields(fields), strict: true)
    case .text("quiet"): item.quiet = try quietHours(from: fields)
    case let other?: throw other.mismatch(tr("app, categories or quiet")).at("'kind'")
    }
    return item
  }

  private func pending(from line: consuming [String: Value], warn: (String) -> Void) throws -> Pending {
    var fields = consume line
    let files =
      try fields.removeValue(forKey: "files").map { files in
        try Failure.naming("'files'") { try [String: String](files, strict: true) }
      } ?? [:]
    if let rule = fields["every"]?.text.flatMap(SentenceExtras.withoutAfterDone) {
      (fields["every"], fields["after-done"]) = (.text(rule), .bool(true))
    }
    // An export has a cycle that no spelling gives back as the bus has it.
    let timings = try Self.timings.filter { $0.key != "cycle" || fields["cycle"]?.fields == nil }.compactMap {
      key, make in
      try fields.removeValue(forKey: key).map { make(try Self.text($0, key)) }
    }
    try require(timings.count < 2, tr("give only one of 'at', 'in', 'every', 'cycle' and 'near'"))
    let dates = try Self.dateKeys.map { key in
      try fields.removeValue(forKey: key).map { value in
        try Failure.naming(key.quoted) { try time.instant(Self.text(value, key)) }
      }
    }
    let isExported = fields["planned-after"] != nil || dates.contains { $0 != nil }
    let options = try takeOptions(from: &fields, isExported: isExported, files: files)

    var pending = try strictly(fields)
    pending.due = dates[0]
    pending.dueBeforePause = dates[1]
    pending.pausedAt = dates[2]
    pending.pausedUntil = dates[3]
    try pending.request.content.relocateFiles { path, _ in try files[path].map { try unpack($0, named: path) } ?? path }
    try pending.request.apply(options)
    if options.has(.sound), let absence = pending.request.content.sound?.absenceInWords { warn(absence) }
    if let doubt = try schedule(&pending.request, timings.first, options, isExported: isExported) {
      warn(tr("\(doubt.reason). An import takes it as it stands, where a command would ask.") + doubt.inWords())
    }
    try require(
      !pending.request.schedule.trigger.isImmediate || pending.slot != .main,
      tr("it needs one of 'at', 'in', 'every', 'cycle' and 'near'"))
    try pending.request.validate()
    _ = try pending.request.content.openFiles()
    return pending
  }

  private func quietHours(from line: [String: Value]) throws -> QuietHours {
    var fields = line
    fields["app"] = nil
    let until = try fields.removeValue(forKey: "until").map { try time.instant(Self.text($0, "until")) }
    var hours = try QuietHours(.fields(fields), strict: true)
    hours.until = until
    try hours.validate()
    return hours
  }

  /// Returns what leaves its time in doubt. That is no fault, since exports of 1.1.0 hold rules such as `day 3:00`.
  private func schedule(_ request: inout Request, _ timing: Timing?, _ options: Options, isExported: Bool) throws
    -> Advice?
  {
    var time = time
    // An exported rule that is not pinned followed the system's zone there, and does so here.
    if isExported { time.pinnedZone = request.schedule.zone }
    time = try time.pinned(by: options)
    let notes = try time.plan(&request.schedule, timing, options)
    guard !isExported else { return nil }
    if timing != nil { try time.requireFuture(request.schedule, notes, from: time.now) }
    request.created = time.now
    return notes.doubt ?? notes.boundDoubt
  }

  private func takeOptions(from fields: inout [String: Value], isExported: Bool, files: [String: String]) throws
    -> Options
  {
    let line = OptionEffect.ImportLine(isExported: isExported, files: files)
    var options = Options()
    let named = fields.compactMap { key, value in Self.options[key].map { (key: key, value: value, option: $0) } }
    for (key, value, option) in named.sorted(by: { $0.key < $1.key }) {
      guard option.effect?.isImportedAsField(value, line) != true else { continue }
      fields[key] = nil
      if option == .info, value.fields != nil {
        fields["user-info"] = .text(value.json)
      } else if option.valueName == nil {
        if try Failure.naming(key.quoted, { try Bool(value, strict: true) }) { options.given.append((option, "")) }
      } else {
        let pairs = try value.fields?.sorted { $0.key < $1.key }.map { try "\($0)=\(Self.text($1, key))" }
        options.given += try (pairs ?? (value.list ?? [value]).map { try Self.text($0, key) }).map { (option, $0) }
      }
    }
    return options
  }

  /// An unknown key is an error, since a misspelt one would silently lose what it says.
  private func strictly(_ fields: [String: Value]) throws -> Pending {
    do { return try Pending(.fields(fields), strict: true) } catch {
      guard let key = Failure(error).unknownKey else { throw error }
      // The likely intent is one of the keys that people write, not one of the record's.
      throw Failure(unknownKey: key, known: Array(Self.options.keys) + Self.timings.map(\.key) + ["title", "body"])
    }
  }

  private static func text(_ value: Value, _ key: String) throws -> String {
    if let text = value.text { return text }
    guard value.number != nil else { throw value.mismatch(tr("text")).at(key.quoted) }
    return value.json
  }

  private func unpack(_ base64: String, named path: String) throws -> String {
    let data = try [UInt8](base64: base64).required(tr("the file \(path.quoted) is not valid base64"))
    let file = try OpenFile.creatingWithFolder("\(folder)/\(randomLetters(10))/\(path.lastPathPiece)")
    try file.write(data)
    return file.name
  }
}
