internal import FoundationEssentials
internal import PopcueBasics
package import PopcueModel

// Web Push's encryption: RFC 8291, on the content coding `aes128gcm` of RFC 8188.
extension PushKeys {
  private static let saltBytes = 16
  private static let pointBytes = 65
  /// The salt, a record's size, the length of the sender's key, and that key.
  private static let headerBytes = saltBytes + 4 + 1 + pointBytes
  private static let lastRecordMark: UInt8 = 2
  /// ntfy cuts a longer body to this, and tells nobody.
  private static let serverLimit = 4096

  package static func generated() throws -> PushKeys {
    let key = try CurveKey()
    var keys = PushKeys()
    keys.publicKey = key.point.base64URL
    keys.privateKey = key.der.base64URL
    keys.authSecret = try Crypto.randomBytes(16).base64URL
    return keys
  }

  package func decrypt(_ body: [UInt8]) throws -> [UInt8] {
    defer { Crypto.forgetErrors() }
    try require(body.count > Self.headerBytes + Crypto.tagBytes, tr("it is cut short, or was never encrypted"))
    try require(body[Self.saltBytes + 4] == Self.pointBytes, tr("it is not in the coding aes128gcm"))
    let salt = Array(body.prefix(Self.saltBytes))
    let sender = Array(body.prefix(Self.headerBytes).suffix(Self.pointBytes))
    let key = try CurveKey(der: [UInt8](base64: privateKey) ?? [])
    let shared = try key.sharedSecret(with: sender).required(tr("its sender's key is not on P-256"))
    let secret = try Crypto.derive(
      32, from: shared, salt: [UInt8](base64: authSecret) ?? [],
      info: Array("WebPush: info\0".utf8) + key.point + sender)
    let padded = try Crypto.open(
      Array(body.dropFirst(Self.headerBytes)),
      key: Crypto.derive(16, from: secret, salt: salt, info: Array("Content-Encoding: aes128gcm\0".utf8)),
      nonce: Crypto.derive(12, from: secret, salt: salt, info: Array("Content-Encoding: nonce\0".utf8))
    ).required(
      body.count == Self.serverLimit
        ? tr("the server has probably cut it, as it does a payload over 3993 bytes")
        : tr("it was made for another key, or is cut short"))
    guard let end = padded.lastIndex(where: { $0 != 0 }), padded[end] == Self.lastRecordMark else {
      throw Failure(.invalid, tr("it is cut short, after its first record"))
    }
    return Array(padded[..<end])
  }
}

extension [UInt8] {
  /// In either alphabet, padded or not.
  package init?(base64 text: String) {
    let standard = text.replacingScalars { ["-": "+", "_": "/", "=": ""][$0] }
    let padding = String(repeating: "=", count: (4 - standard.utf8.count % 4) % 4)
    guard let data = Data(base64Encoded: standard + padding) else { return nil }
    self.init(data)
  }

  package var base64URL: String {
    Data(self).base64EncodedString().replacingScalars { ["+": "-", "/": "_", "=": ""][$0] }
  }
}
