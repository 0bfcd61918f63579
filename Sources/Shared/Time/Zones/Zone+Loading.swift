internal import PopcueBasics
internal import PopcueSystem

extension Zone {
  private static let localFile = "/etc/localtime"
  private static var database: String { Environment["TZDIR"] ?? "/usr/share/zoneinfo" }

  /// The zone that this process's `TZ` names, unless that is the system's own.
  package static var overrideName: String? {
    Environment["TZ"].flatMap { ($0.removingPrefix(":") ?? $0).nonEmpty }.flatMap { $0 == localFile ? nil : $0 }
  }

  /// The file that ``local`` is read from, if it comes from one.
  package static var localPath: String { path(of: overrideName ?? localFile) }

  /// The zone that libc would use now. Like libc, it falls back on UTC.
  package static var local: Zone { (try? Zone(named: overrideName ?? localFile)) ?? .utc }

  /// Takes what `TZ` may hold: a tzdata name, the path of a zone file, or a POSIX rule.
  package init(named name: String) throws {
    if let zone = try? Zone(file: Self.path(of: name)) {
      self = zone
    } else if let rule = PosixTZRule(name == "UTC" ? "UTC0" : name) {
      self.init(initial: rule.standard, posixRule: rule)
    } else {
      throw Failure(.invalid, tr("unknown time zone \(name.quoted)"))
    }
  }

  package static func path(of name: String) -> String {
    name.path(from: database)
  }

  /// Reads version 2 or later of the TZif format (RFC 8536).
  package init(file path: String) throws {
    var reader = ZoneFileReader(rest: try Files.bytes(of: path)[...])
    _ = try reader.block(timeWidth: 4)
    self = try reader.block(timeWidth: 8)
    posixRule = PosixTZRule(String(decoding: reader.rest, as: UTF8.self).trimmed)
  }
}

private struct ZoneFileReader {
  private static var damaged: Failure { Failure(.invalid, tr("not a time zone file")) }
  var rest: ArraySlice<UInt8>

  mutating func block(timeWidth: Int) throws -> Zone {
    guard try take(20).starts(with: "TZif".utf8) else { throw Self.damaged }
    let utcFlags = try number(4)
    let standardFlags = try number(4)
    let leapSeconds = try number(4)
    let transitionCount = try number(4)
    let typeCount = try number(4)
    let nameBytes = try number(4)
    guard transitionCount >= 0, typeCount > 0 else { throw Self.damaged }

    var transitions: [Int] = []
    for _ in 0..<transitionCount { transitions.append(try number(timeWidth)) }
    let typeIndices = try take(transitionCount).map(Int.init)
    var types: [(offset: Int, nameStart: Int)] = []
    for _ in 0..<typeCount { types.append((try number(4), try number(2) & 0xFF)) }
    let names = try take(nameBytes)
    _ = try take(leapSeconds * (timeWidth + 4) + standardFlags + utcFlags)

    guard typeIndices.allSatisfy(types.indices.contains), types.allSatisfy({ abs($0.offset) < secondsPerDay }) else {
      throw Self.damaged
    }
    let periods = types.map { type in
      let name = names.dropFirst(type.nameStart).prefix { $0 != 0 }
      return Zone.Period(offset: type.offset, abbreviation: String(decoding: name, as: UTF8.self))
    }
    return Zone(initial: periods[0], transitions: transitions, periods: typeIndices.map { periods[$0] })
  }

  /// Signed and big-endian.
  private mutating func number(_ width: Int) throws -> Int {
    let bytes = try take(width)
    return bytes.reduce(bytes.first ?? 0 < 0x80 ? 0 : -1) { $0 << 8 | Int($1) }
  }

  private mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
    guard (0...rest.count).contains(count) else { throw Self.damaged }
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }
}
