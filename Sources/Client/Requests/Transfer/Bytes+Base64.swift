internal import CPopcueResolv

// This and the conversion of text use the C library. Loading Foundation would add a sixth to every `popcue send`.
extension [UInt8] {
  var base64: String {
    String(unsafeUninitializedCapacity: (count + 2) / 3 * 4 + 1) { text in
      text.withMemoryRebound(to: CChar.self) { Int(popcue_encode_base64(self, count, $0.baseAddress, $0.count)) }
    }
  }

  init?(base64 text: String) {
    var bytes = [UInt8](repeating: 0, count: text.utf8.count / 4 * 3 + 3)
    let count = popcue_decode_base64(text, &bytes, bytes.count)
    guard count >= 0, !text.utf8.contains(0) else { return nil }
    self = Array(bytes.prefix(Int(count)))
  }
}
