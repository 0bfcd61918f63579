// RFC 4648. Foundation has it too, but linking that would slow the start of every command.

private let alphabet: [UInt8] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
private let padding: UInt8 = UInt8(ascii: "=")

extension [UInt8] {
  package var base64: String {
    var letters = regrouped(from: 8, to: 6).map { alphabet[Int($0)] }
    while !letters.count.isMultiple(of: 4) { letters.append(padding) }
    return String(decoding: letters, as: UTF8.self)
  }

  package init?(base64 text: String) {
    let values = (0...UInt8.max).map { alphabet.firstIndex(of: $0).map(UInt8.init) }
    let letters = text.utf8.dropLast(text.utf8.suffix(2).count { $0 == padding })
    let groups = letters.compactMap { values[Int($0)] }
    guard groups.count == letters.count, text.utf8.count.isMultiple(of: 4) else { return nil }
    self = Array(groups.regrouped(from: 6, to: 8).prefix(groups.count * 6 / 8))
  }

  /// The same bits in groups of another width. The last is filled up with zeros.
  private func regrouped(from width: Int, to newWidth: Int) -> [UInt8] {
    var groups: [UInt8] = []
    groups.reserveCapacity(count * width / newWidth + 1)
    var bits = 0
    var held = 0
    for group in self {
      bits = bits << width | Int(group)
      held += width
      while held >= newWidth {
        held -= newWidth
        groups.append(UInt8(bits >> held))
        bits &= 1 << held - 1
      }
    }
    if held > 0 { groups.append(UInt8(bits << (newWidth - held))) }
    return groups
  }
}
