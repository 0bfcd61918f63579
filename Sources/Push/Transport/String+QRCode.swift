internal import CPopcueQREncode

extension String {
  /// The rows of the text's QR code, with `1` for a dark square and `0` for a light one. Empty if the text is too long.
  var qrCode: [String] {
    guard let code = QRcode_encodeString(self, 0, QR_ECLEVEL_L, QR_MODE_8, 1) else { return [] }
    defer { QRcode_free(code) }
    let side = Int(code.pointee.width)
    // Only the lowest bit of a square is its colour.
    return (0..<side).map { row in (0..<side).map { "\(code.pointee.data[row * side + $0] & 1)" }.joined() }
  }
}
