/// The structure of JSON text, found in one pass and without decoding it.
///
/// It is only meaningful for well-formed text, which is for `JSONDecoder` to judge.
package struct JSONOutline {
  enum Token {
    case object, list, end
    case text
    /// A number with neither a fraction nor an exponent.
    case integer
    case real
    case yes, no, null
  }

  /// How much of the text one value takes.
  package struct Extent {
    /// Levels of nesting.
    package fileprivate(set) var depth: Int = 0
    /// A lower bound of its size once spaces and escapes are written the shortest way.
    package fileprivate(set) var leastBytes: Int = 0
  }

  let bytes: [UInt8]
  private(set) var tokens: [Token] = []
  /// A flat JSON array of every string and number, keys included, in order.
  private(set) var scalars: [UInt8] = [UInt8(ascii: "[")]
  package private(set) var whole: Extent = Extent()
  /// The extent of the top-level member that was asked for.
  package private(set) var member: Extent = Extent()

  package init(_ text: some Sequence<UInt8>, measuring key: String? = nil) {
    bytes = Array(text)
    scalars.reserveCapacity(bytes.count + 2)
    scan(measuring: key.map { Array("\"\($0)\"".utf8) })
    if scalars.count > 1 { scalars.removeLast() }
    scalars.append(UInt8(ascii: "]"))
  }

  private mutating func scan(measuring quotedKey: [UInt8]?) {
    var position = 0
    var depth = 0
    var lastText = 0..<0
    var isInMember = false
    while position < bytes.count {
      let start = position
      var size = 1
      position += 1
      switch Unicode.Scalar(bytes[start]) {
      case "{", "[":
        tokens.append(bytes[start] == UInt8(ascii: "{") ? .object : .list)
        depth += 1
      case "}", "]":
        tokens.append(.end)
        depth -= 1
      case "\"":
        size = skipText(&position)
        lastText = start..<position
        keep(.text, at: lastText)
      case "-", "0"..."9":
        let token = skipNumber(&position)
        keep(token, at: start..<position)
      case "t": tokens.append(.yes)
      case "f": tokens.append(.no)
      case "n": tokens.append(.null)
      case ":" where depth == 1:
        isInMember = quotedKey?.elementsEqual(bytes[lastText]) == true
        continue
      case ",": if depth == 1 { isInMember = false }
      default: continue
      }
      whole.leastBytes += size
      whole.depth = max(whole.depth, depth)
      if isInMember, depth > 0 {
        member.leastBytes += size
        member.depth = max(member.depth, depth - 1)
      }
    }
  }

  private mutating func keep(_ token: Token, at range: Range<Int>) {
    tokens.append(token)
    scalars += bytes[range]
    scalars.append(UInt8(ascii: ","))
  }

  /// Moves past the closing quote, and returns the fewest bytes that the string can be written in.
  private func skipText(_ position: inout Int) -> Int {
    var size = 2
    while position < bytes.count, bytes[position] != UInt8(ascii: "\"") {
      if bytes[position] == UInt8(ascii: "\\"), position + 1 < bytes.count {
        position += bytes[position + 1] == UInt8(ascii: "u") ? 5 : 1
      }
      position += 1
      size += 1
    }
    position = min(position + 1, bytes.count)
    return size
  }

  private func skipNumber(_ position: inout Int) -> Token {
    var token = Token.integer
    while position < bytes.count {
      switch Unicode.Scalar(bytes[position]) {
      case "0"..."9": break
      case ".", "e", "E", "+", "-": token = .real
      default: return token
      }
      position += 1
    }
    return token
  }
}
