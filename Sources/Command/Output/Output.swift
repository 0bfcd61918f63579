import Glibc
import PopcueBasics
import PopcueSystem

enum Output: Int32 {
  case standard = 1
  case error = 2

  var isTerminal: Bool { isatty(rawValue) == 1 }
  var hasColour: Bool { isTerminal && Environment["NO_COLOR"] == nil && Environment["TERM"] != "dumb" }

  /// `nil` if lines may be any length.
  static var width: Int? {
    var size = winsize()
    let measured = ioctl(standard.rawValue, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
    return Environment["COLUMNS"].flatMap { Int($0) }.flatMap { $0 > 0 ? $0 : nil } ?? measured
  }

  static func print(_ text: String) throws {
    try write(Array((text + "\n").utf8))
  }

  static func write(_ bytes: [UInt8]) throws {
    try writeAll(bytes, to: standard.rawValue, name: tr("standard output"))
  }

  /// Someone's text, which a script gets exactly and a terminal gets harmless.
  static func print(exactly text: String) throws {
    try print(standard.isTerminal ? text.pieces(separatedBy: "\n").map(\.terminalSafe).joined(separator: "\n") : text)
  }

  static func print(json value: Value) throws {
    try write(value.jsonLine.terminalSafeJSON)
  }
}

extension Value {
  var terminalSafeJSON: String { String(decoding: Array(json.utf8).terminalSafeJSON, as: UTF8.self) }
}

extension [UInt8] {
  /// JSON allows some characters raw that a terminal acts on.
  var terminalSafeJSON: [UInt8] {
    guard contains(where: { $0 >= 0x7F }) else { return self }
    var safe: [UInt8] = []
    for scalar in String(decoding: self, as: UTF8.self).unicodeScalars {
      if scalar != "\n", scalar.steersTerminal {
        safe += ("\\u" + scalar.hex(digits: 4)).utf8
      } else {
        UTF8.encode(scalar) { safe.append($0) }
      }
    }
    return safe
  }
}

enum Style: String {
  case bold = "1"
  case dim = "2"
  case fault = "31"
  case good = "32"
  case warning = "33"
}

extension String {
  func styled(_ style: Style?, on output: Output = .standard) -> String {
    guard let style, output.hasColour else { return self }
    return "\u{1B}[\(style.rawValue)m\(self)\u{1B}[0m"
  }

  /// One line, with every control character spelled out.
  var terminalSafe: String {
    replacingScalars { scalar in
      guard scalar.steersTerminal else { return nil }
      return ["\n": "\\n", "\t": "\\t", "\r": "\\r"][scalar]
        ?? (scalar.isASCII ? "\\x" + scalar.hex(digits: 2) : "\\u" + scalar.hex(digits: 4))
    }
  }
}

extension Unicode.Scalar {
  /// Control characters, and those that reverse the direction of what follows.
  fileprivate var steersTerminal: Bool {
    value < 0x20 || (0x7F...0x9F).contains(value) || (0x2028...0x202E).contains(value)
      || (0x2066...0x2069).contains(value)
  }

  fileprivate func hex(digits: Int) -> String {
    String(("0000" + String(value, radix: 16)).suffix(digits))
  }
}
