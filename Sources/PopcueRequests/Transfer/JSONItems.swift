internal import PopcueModel

/// Cuts a file into its JSON objects, each with its line, however an editor or a script saved it.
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

  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  private(set) var all: [Item] = []
  private var rest: ArraySlice<UInt8>
  private var line = 1

  init(_ file: [UInt8]) throws {
    rest = try file.asUTF8()[...]
    var arrayLine: Int?
    while let byte = rest.first {
      switch Unicode.Scalar(byte) {
      case " ", "\t", "\r", "\n", ",", "\u{1E}", "\u{1A}": advance()
      case "[" where arrayLine == nil, "]" where arrayLine != nil:
        arrayLine = arrayLine == nil ? line : nil
        advance()
      case "{": all.append(try object())
      // Files that were joined together each bring their own mark.
      case _ where rest.starts(with: Self.byteOrderMark): rest = rest.dropFirst(Self.byteOrderMark.count)
      default:
        let found = String(decoding: rest.prefix(40).prefix { $0 != UInt8(ascii: "\n") }, as: UTF8.self)
        throw Failure(.invalid, "line \(line): expected a JSON object, found \(found.trimmed.quoted)")
      }
    }
    if let arrayLine { throw Failure(.invalid, "line \(arrayLine): the array is never closed. Is the file cut short?") }
  }

  private mutating func advance() {
    let byte = rest.removeFirst()
    if byte == UInt8(ascii: "\n") || (byte == UInt8(ascii: "\r") && rest.first != UInt8(ascii: "\n")) { line += 1 }
  }

  /// Finds only where the object ends. Whether it is valid is for the JSON decoder to say.
  private mutating func object() throws -> Item {
    let start = rest
    let startLine = line
    var depth = 0
    var isInString = false
    while let byte = rest.first {
      advance()
      switch Unicode.Scalar(byte) {
      case "\"": isInString.toggle()
      case "\\" where isInString: rest = rest.dropFirst()
      case "\n" where isInString: throw Failure(.invalid, "line \(line - 1): not valid JSON (a string is never closed)")
      case "{" where !isInString: depth += 1
      case "}" where !isInString: depth -= 1
      default: break
      }
      if depth == 0 { return Item(line: startLine, bytes: start[..<rest.startIndex]) }
    }
    throw Failure(.invalid, "line \(startLine): not valid JSON (the object is never closed)")
  }
}
