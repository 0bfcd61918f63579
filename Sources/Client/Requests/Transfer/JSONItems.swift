internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// Cuts a file into its JSON objects as it is read, each with its line, however an editor or a script saved it.
///
/// It takes one object a line, objects that span lines, and an array of objects, in UTF-8, UTF-16 or UTF-32.
struct JSONItems {
  struct Item {
    let line: Int
    let bytes: ArraySlice<UInt8>

    /// An import line, whose `info` is its user info.
    func value() throws -> Value {
      let outline = try outline(measuring: Option.info.name)
      try UserInfo.check(outline.member)
      return try Value(outline)
    }

    /// A push payload, all of which is user info.
    func payload() throws -> Value {
      let outline = try outline(measuring: nil)
      try UserInfo.check(outline.whole)
      return try Value(outline)
    }

    private func outline(measuring key: String?) throws -> JSONOutline {
      let bytes = Array(bytes)
      let isText = bytes.allSatisfy { $0 < 0x80 } || String(validating: bytes, as: UTF8.self) != nil
      try require(isText, "it is not UTF-8 text. Save the file as UTF-8.")
      return JSONOutline(bytes, measuring: key)
    }
  }

  /// An object that has yet to be closed.
  private struct Open {
    let line: Int
    var depth = 0
    var isInString = false
    var isEscaped = false
    /// How much of the word `files` its latest string at the top has matched, or -1.
    var keyLength = -1
    /// Its bytes, but for those of embedded files.
    var textCount = 0
  }

  /// Files that were joined together each bring their own byte order mark.
  private static let fillers = Array(" \t\r\n,\u{1E}\u{1A}\u{FEFF}".utf8)
  private static let filesKey = Array("files".utf8)

  private var decoder = TextDecoder()
  private var line = 1
  private var previous: UInt8 = 0
  private var arrayLine: Int?
  private var open: Open?
  /// What earlier chunks held of the open object.
  private var start: SpillBuffer

  /// A very large object waits at `scratch` for its end.
  init(scratch: String) {
    start = SpillBuffer(spillingTo: scratch)
  }

  /// Returns the objects that end in this chunk. An empty chunk ends the file.
  mutating func take(_ chunk: [UInt8]) throws -> [Item] {
    let bytes = try decoder.take(chunk, isLast: chunk.isEmpty)
    var items: [Item] = []
    var first = 0
    for (index, byte) in bytes.enumerated() {
      if open == nil {
        try passBetweenObjects(bytes[index...])
        first = index
      }
      if let line = try advance(by: byte) {
        let earlier = try start.count == 0 ? nil : start.takeFromMemory() ?? start.take().readAll(limit: .max, from: 0)
        items.append(Item(line: line, bytes: earlier.map { ($0 + bytes[...index])[...] } ?? bytes[first...index]))
      }
      if byte == UInt8(ascii: "\r") || (byte == UInt8(ascii: "\n") && previous != UInt8(ascii: "\r")) { line += 1 }
      previous = byte
    }
    if let open {
      try require(!chunk.isEmpty, "line \(open.line): not valid JSON (the object is never closed)")
      guard open.textCount <= Limits.importLineBytes else {
        throw Failure(.overLimit, "line \(open.line): it is over the limit of \(Limits.importLineBytes) bytes")
      }
      try start.append(bytes[first...])
    }
    if let arrayLine, chunk.isEmpty {
      throw Failure(.invalid, "line \(arrayLine): the array is never closed. Is the file cut short?")
    }
    return items
  }

  private mutating func passBetweenObjects(_ rest: ArraySlice<UInt8>) throws {
    switch rest.first.map(Unicode.Scalar.init) {
    case "{": open = Open(line: line)
    case "[" where arrayLine == nil: arrayLine = line
    case "]" where arrayLine != nil: arrayLine = nil
    case _ where rest.first.map(Self.fillers.contains) == true: break
    default:
      let found = String(decoding: rest.prefix(40).prefix { $0 != UInt8(ascii: "\n") }, as: UTF8.self)
      throw Failure(.invalid, "line \(line): expected a JSON object, found \(found.trimmed.quoted)")
    }
  }

  /// Returns the line of the object that this byte ends. Whether that is valid is for the JSON decoder to say.
  private mutating func advance(by byte: UInt8) throws -> Int? {
    guard var object = open else { return nil }
    if object.depth < 2 || object.keyLength != Self.filesKey.count { object.textCount += 1 }
    switch Unicode.Scalar(byte) {
    case _ where object.isEscaped: object.isEscaped = false
    case "\"":
      object.isInString.toggle()
      if object.isInString, object.depth == 1 { object.keyLength = 0 }
    case "\\" where object.isInString: object.isEscaped = true
    case "\n" where object.isInString:
      let start = line - (previous == UInt8(ascii: "\r") ? 1 : 0)
      throw Failure(.invalid, "line \(start): not valid JSON (a string is never closed)")
    case "{" where !object.isInString: object.depth += 1
    case "}" where !object.isInString: object.depth -= 1
    case _ where object.isInString && object.depth == 1 && object.keyLength >= 0:
      object.keyLength = Self.filesKey.dropFirst(object.keyLength).first == byte ? object.keyLength + 1 : -1
    default: break
    }
    open = object.depth == 0 ? nil : object
    return object.depth == 0 ? object.line : nil
  }
}
