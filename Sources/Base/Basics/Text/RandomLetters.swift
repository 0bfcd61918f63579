/// 32 letters and digits that are hard to mistake for each other.
let plainAlphabet: [UInt8] = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)

/// Random letters and digits, for ids and file names.
package func randomLetters(_ count: Int) -> String {
  var bits: UInt64 = 0
  let letters = (0..<count).map { index in
    bits = index.isMultiple(of: 12) ? .random(in: 0...UInt64.max) : bits >> 5
    return plainAlphabet[Int(bits & 31)]
  }
  return String(decoding: letters, as: UTF8.self)
}
