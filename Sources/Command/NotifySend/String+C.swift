import Glibc

// Text as a C program reads it, which scripts for notify-send rely on.
extension String {
  /// 0 if it starts with none. Base 0 takes `0x10` and `010` too.
  func leadingInteger(base: Int32) -> (number: Int, rest: String) {
    withCString { start in
      var end: UnsafeMutablePointer<CChar>?
      let number = strtol(start, &end, base)
      return (number, end.map { String(cString: $0) } ?? "")
    }
  }

  var leadingDouble: Double { strtod(self, nil) }

  /// With `\n`, `\101` and the like as what they stand for. Before anything else a backslash is dropped.
  var withBackslashesRead: String {
    let named: [Unicode.Scalar: UInt8] = ["b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13]
    var rest = Array(utf8)[...]
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let digits = rest.prefix(3).prefix { (0x30...0x37).contains($0) }
      if byte != UInt8(ascii: "\\") {
        bytes.append(byte)
      } else if !digits.isEmpty {
        bytes.append(digits.reduce(0) { $0 &* 8 &+ ($1 - 0x30) })
        rest = rest.dropFirst(digits.count)
      } else if let next = rest.popFirst() {
        bytes.append(named[Unicode.Scalar(next)] ?? next)
      }
    }
    return String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
  }
}
