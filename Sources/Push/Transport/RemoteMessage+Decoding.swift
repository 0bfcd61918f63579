internal import PopcueBasics
package import PopcueModel
package import PopcueRemote

extension RemoteMessage {
  /// With its text as plain text. Of a message to an app, only what its `keys` vouch for is left.
  package func decoded(with keys: PushKeys?) -> RemoteMessage {
    guard fault == nil, !isWithdrawal, !isSurplus else { return self }
    let bytes = encoding == "base64" ? [UInt8](base64: text) ?? [] : Array(text.utf8)
    if let keys { return decrypted(bytes, with: keys) }
    guard let plain = String(validating: bytes, as: UTF8.self) else {
      return RemoteMessage(id: id, fault: Cause(.unreadable, detail: tr("its body is not text")))
    }
    var message = self
    message.text =
      contentType.hasPrefix("text/markdown") ? plain.shortened(toBytes: Limits.bodyBytes).withoutMarkdown : plain
    return message
  }

  private func decrypted(_ bytes: [UInt8], with keys: PushKeys) -> RemoteMessage {
    var message = RemoteMessage()
    message.id = id
    message.age = age
    do { message.text = String(decoding: try keys.decrypt(bytes), as: UTF8.self) } catch {
      message.fault = Cause(.undecryptable, detail: Failure(error).description)
    }
    return message
  }
}
