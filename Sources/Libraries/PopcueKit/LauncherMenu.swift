internal import CPopcueGLib
internal import PopcueApps
internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// Writes an app's dynamic quick actions into the user's own copy of its desktop entry.
///
/// It edits lines, not parsed keys, so that everything else in the file stays byte for byte.
struct LauncherMenu {
  static let dynamicPrefix: String = "popcue-dynamic-"
  /// In a copy of the system's entry. While the rest still has this checksum, the user has not edited it.
  private static let copyKey = "X-Popcue-Copy="
  private static let mainGroup = "[Desktop Entry]"

  let app: AppID
  /// Where its entry may be, the user's own first.
  let paths: [String]

  func replaceDynamicActions(with actions: [QuickAction]) throws {
    try Limits.check(count: actions.count, tr("too many quick actions"), atMost: Limits.actions)
    try require(!app.text.utf8.contains(UInt8(ascii: "/")), tr("the app id \(app.quoted) cannot name a desktop entry"))
    let own = try Files.exists(paths[0]) ? Self.withoutDynamicActions(read(paths[0])) : nil
    let unmarked = own?.filter { !$0.hasPrefix(Self.copyKey) }
    let isOurCopy = unmarked.map { own?.contains(Self.copyKey + Self.checksum($0)) == true } ?? true
    let original = paths.first { Files.exists($0) && Files.resolved($0) != Files.resolved(paths[0]) }

    var lines: [String]
    if isOurCopy, let original {
      // Copying anew lets the app's upgrades through.
      guard !actions.isEmpty else { return Files.remove(paths[0]) }
      lines = try Self.withTryExec(read(original))
      lines.insert(Self.copyKey + Self.checksum(lines), at: try Self.mainKeys(in: lines).lowerBound)
    } else if let own {
      lines = own
    } else {
      let name = app.text + ".desktop"
      throw Failure(.badFile, tr("quick actions need a desktop entry, and there is no \(name.quoted)"))
    }
    try require(
      actions.isEmpty || !lines.contains { $0.filter { !$0.isWhitespace } == "DBusActivatable=true" },
      tr(
        """
        launchers ignore the commands of a desktop entry that has DBusActivatable=true, \
        so it cannot have quick actions
        """))
    try add(actions, to: &lines)
    try write(lines, to: paths[0])
  }

  private func add(_ actions: [QuickAction], to lines: inout [String]) throws {
    var ids: [String] = []
    let keys = try Self.mainKeys(in: lines)
    for action in actions {
      try Limits.check(identifier: action.type, tr("the quick action's type"))
      try Limits.check(action.details, tr("the quick action"), bytes: Limits.bodyBytes)
      // An id that follows from the content keeps a menu that has not been reloaded from choosing another action.
      let id = Self.dynamicPrefix + Self.checksum([action.details])
      guard !ids.contains(id) else { continue }
      ids.append(id)
      let command = [Environment.companion(named: "popcue") ?? "popcue", "quick-action", "--", app.text, id]
      let values = [
        ("Name", action.title + (action.subtitle?.nonEmpty.map { " (\($0))" } ?? "")),
        ("Icon", action.icon.map { themedIcon($0) ?? $0 } ?? ""),
        ("Exec", command.map(Self.execWord).joined(separator: " ")), (DesktopEntry.Action.detailsKey, action.details),
      ]
      lines += ["[Desktop Action \(id)]"] + values.filter { !$1.isEmpty }.map { "\($0)=\(Self.escaped($1))" }
    }
    guard !ids.isEmpty else { return }
    let list = ids.map { $0 + ";" }.joined()
    guard let index = keys.first(where: { Self.isActionsKey(lines[$0]) }) else {
      return lines.insert("Actions=" + list, at: keys.lowerBound)
    }
    // A list that lacks its last semicolon is left without one, so that taking these out restores it.
    let (text, ending) = lines[index].removingSuffix("\r").map { ($0, "\r") } ?? (lines[index], "")
    lines[index] = text + (text.hasSuffix(";") || text.hasSuffix("=") ? list : ";" + list.dropLast()) + ending
  }

  /// The copy outlasts the app's package. With `TryExec`, launchers hide it once the app's program has gone.
  private static func withTryExec(_ lines: [String]) throws -> [String] {
    let keys = try mainKeys(in: lines)
    let pairs = lines[keys].compactMap { $0.splitOnce(at: "=") }
    guard !pairs.contains(where: { $0.head.trimmed == "TryExec" }),
      let program = pairs.first(where: { $0.head.trimmed == "Exec" })?.tail.trimmed.shellWords?.first,
      Environment.program(named: program) != nil
    else { return lines }
    var copy = lines
    copy.insert("TryExec=" + escaped(program), at: keys.lowerBound)
    return copy
  }

  private static func withoutDynamicActions(_ lines: [String]) -> [String] {
    var isInOurs = false
    return lines.compactMap { line in
      if line.hasPrefix("[") { isInOurs = line.hasPrefix("[Desktop Action " + dynamicPrefix) }
      guard !isInOurs || line.hasPrefix("#") else { return nil }
      guard isActionsKey(line), line.contains(dynamicPrefix), let (key, list) = line.splitOnce(at: "=") else {
        return line
      }
      let (text, ending) = list.removingSuffix("\r").map { ($0, "\r") } ?? (list, "")
      let rest = text.pieces(separatedBy: ";").filter { !$0.hasPrefix(dynamicPrefix) }.joined(separator: ";")
      return rest.isEmpty ? nil : "\(key)=\(rest)\(ending)"
    }
  }

  private static func isActionsKey(_ line: String) -> Bool { line.splitOnce(at: "=")?.head.trimmed == "Actions" }

  private static func mainKeys(in lines: [String]) throws -> Range<Int> {
    guard let start = lines.firstIndex(where: { $0.trimmed == mainGroup }).map({ $0 + 1 }) else {
      throw Failure(.badFile, tr("the app's desktop entry has no \(mainGroup) group, so it was left alone"))
    }
    return start..<(lines[start...].firstIndex { $0.hasPrefix("[") } ?? lines.count)
  }

  private func read(_ path: String) throws -> [String] {
    let bytes = try Files.bytes(of: path)
    guard let text = String(validating: bytes, as: UTF8.self) else {
      throw Failure(.badFile, tr("\(path.quoted) is not UTF-8, so it was left alone"))
    }
    return (text.removingSuffix("\n") ?? text).pieces(separatedBy: "\n")
  }

  /// A link stays a link, and the file keeps its permissions.
  private func write(_ lines: [String], to path: String) throws {
    let target = Files.resolved(path) ?? path
    let text = lines.joined(separator: "\n") + "\n"
    guard text != Files.text(of: target) else { return }
    guard !Files.exists(target) || Files.isWritable(target) else {
      throw Failure(.badFile, tr("\(target.quoted) is read-only, so it was left alone"))
    }
    try Files.makeFolder(target.parentPath)
    try Files.replace(target, with: Array(text.utf8), durably: true)
  }

  private static func checksum(_ lines: [String]) -> String {
    let text = lines.joined(separator: "\n")
    return String((String(consuming: g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)) ?? "").prefix(16))
  }

  private static func execWord(_ word: String) -> String {
    let text = word.replacingScalars { $0 == "%" ? "%%" : "\"`$\\".unicodeScalars.contains($0) ? "\\\($0)" : nil }
    return word.shellQuoted == word ? text : "\"\(text)\""
  }

  private static func escaped(_ value: String) -> String {
    value.displayable.replacingScalars { ["\\": "\\\\", "\n": "\\n", "\t": "\\t"][$0] }
  }
}
