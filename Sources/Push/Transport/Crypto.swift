internal import CPopcueCrypto
internal import PopcueBasics

/// A key on the curve P-256.
final class CurveKey {
  private let key: OpaquePointer

  private init(owning key: OpaquePointer?) throws {
    self.key = try key.required(tr("libcrypto has no key on P-256"))
  }

  convenience init() throws {
    try self.init(owning: popcue_new_p256_key())
  }

  convenience init(der: [UInt8]) throws {
    try self.init(
      owning: der.withUnsafeBufferPointer { buffer in
        var start = buffer.baseAddress
        return d2i_PrivateKey(EVP_PKEY_EC, nil, &start, buffer.count)
      })
  }

  deinit {
    EVP_PKEY_free(key)
  }

  var der: [UInt8] { Self.encoded { Int(i2d_PrivateKey(key, &$0)) } }
  /// Uncompressed.
  var point: [UInt8] { Self.encoded { EVP_PKEY_get1_encoded_public_key(key, &$0) } }

  /// `nil` if the other's point is not on the curve.
  func sharedSecret(with point: [UInt8]) -> [UInt8]? {
    let other = EVP_PKEY_new()
    let context = EVP_PKEY_CTX_new(key, nil)
    defer {
      EVP_PKEY_CTX_free(context)
      EVP_PKEY_free(other)
    }
    var secret = [UInt8](repeating: 0, count: 32)
    var count = secret.count
    guard EVP_PKEY_copy_parameters(other, key) == 1, EVP_PKEY_set1_encoded_public_key(other, point, point.count) == 1,
      EVP_PKEY_derive_init(context) == 1, EVP_PKEY_derive_set_peer(context, other) == 1,
      EVP_PKEY_derive(context, &secret, &count) == 1
    else { return nil }
    return secret
  }

  private static func encoded(by encode: (inout UnsafeMutablePointer<UInt8>?) -> Int) -> [UInt8] {
    var bytes: UnsafeMutablePointer<UInt8>?
    let count = encode(&bytes)
    defer { CRYPTO_free(bytes, nil, 0) }
    return Array(UnsafeBufferPointer(start: bytes, count: max(0, count)))
  }
}

/// The rest of what Web Push needs of libcrypto.
enum Crypto {
  static let tagBytes: Int = 16

  static func randomBytes(_ count: Int) throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    try require(RAND_bytes(&bytes, Int32(count)) == 1, tr("libcrypto has no random numbers"))
    return bytes
  }

  /// HKDF with SHA-256.
  static func derive(_ count: Int, from secret: [UInt8], salt: [UInt8], info: [UInt8]) throws -> [UInt8] {
    let context = EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nil)
    defer { EVP_PKEY_CTX_free(context) }
    var bytes = [UInt8](repeating: 0, count: count)
    var length = count
    let isDerived =
      EVP_PKEY_derive_init(context) == 1 && EVP_PKEY_CTX_set_hkdf_md(context, EVP_sha256()) == 1
      && EVP_PKEY_CTX_set1_hkdf_salt(context, salt, Int32(salt.count)) == 1
      && EVP_PKEY_CTX_set1_hkdf_key(context, secret, Int32(secret.count)) == 1
      && EVP_PKEY_CTX_add1_hkdf_info(context, info, Int32(info.count)) == 1
      && EVP_PKEY_derive(context, &bytes, &length) == 1
    try require(isDerived, tr("libcrypto cannot derive a key"))
    return bytes
  }

  /// AES-128-GCM, with the tag at the end. `nil` if that does not match.
  static func open(_ sealed: [UInt8], key: [UInt8], nonce: [UInt8]) -> [UInt8]? {
    let context = EVP_CIPHER_CTX_new()
    defer { EVP_CIPHER_CTX_free(context) }
    let count = sealed.count - tagBytes
    var tag = Array(sealed.suffix(tagBytes))
    var plain = [UInt8](repeating: 0, count: sealed.count)
    var length: Int32 = 0
    guard count > 0, EVP_DecryptInit_ex(context, EVP_aes_128_gcm(), nil, key, nonce) == 1,
      EVP_DecryptUpdate(context, &plain, &length, sealed, Int32(count)) == 1,
      EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, Int32(tagBytes), &tag) == 1,
      EVP_DecryptFinal_ex(context, &tag, &length) == 1
    else { return nil }
    return Array(plain.prefix(count))
  }

  /// libcurl would take an error that is left in this thread's queue for one of its own.
  static func forgetErrors() {
    ERR_clear_error()
  }
}
