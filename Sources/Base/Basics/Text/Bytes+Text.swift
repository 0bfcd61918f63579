extension [UInt8] {
  package mutating func append(ascii scalar: Unicode.Scalar) {
    append(UInt8(ascii: scalar))
  }

  /// The last line of these bytes that is not blank, such as a program's last message on standard error.
  package var lastLine: String? {
    String(decoding: self, as: UTF8.self).trimmed.pieces(separatedBy: "\n").last?.nonEmpty
  }
}

extension UInt8 {
  package var isDigit: Bool { (0x30...0x39).contains(self) }
  package var isHexDigit: Bool { isDigit || (0x61...0x66).contains(self | 0x20) }
  package var isLetter: Bool { (0x61...0x7A).contains(self | 0x20) }
  package var isLetterOrDigit: Bool { isDigit || isLetter }
}
