/// The depth and size of JSON text, found in one pass and without decoding it, so that too much is refused quickly.
///
/// It is only meaningful for well-formed text, which is for decoding to judge.
package struct JSONOutline {
  /// How much of the text one value takes.
  package struct Extent {
    /// Levels of nesting.
    package fileprivate(set) var depth: Int = 0
    /// A lower bound of its size once spaces and escapes are written the shortest way.
    package fileprivate(set) var leastBytes: Int = 0
  }

  let bytes: [UInt8]
  package private(set) var whole: Extent = Extent()
  /// The extent of the top-level member that was asked for.
  package private(set) var member: Extent = Extent()

  package init(_ bytes: [UInt8], measuring key: String? = nil) {
    self.bytes = bytes
    scan(measuring: key)
  }

  private mutating func scan(measuring key: String?) {
    var position = 0
    var depth = 0
    var lastText = 0..<0
    var isInMember = false
    while position < bytes.count {
      let start = position
      var size = 1
      position += 1
      switch Unicode.Scalar(bytes[start]) {
      case "{", "[": depth += 1
      case "}", "]": depth -= 1
      case "\"":
        size = skipText(&position)
        lastText = start + 1..<max(start + 1, position - 1)
      case "-", "0"..."9": skipNumber(&position)
      case "t", "f", "n": break
      case ":" where depth == 1:
        isInMember = key?.utf8.count == lastText.count && key == bytes.text(in: lastText)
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

  private func skipNumber(_ position: inout Int) {
    while position < bytes.count, bytes[position].isDigit || ".eE+-".utf8.contains(bytes[position]) { position += 1 }
  }
}
