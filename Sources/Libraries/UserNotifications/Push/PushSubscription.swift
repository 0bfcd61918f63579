import Foundation

/// Where an app's server sends its pushes. Encoded as JSON, it is what any Web Push library takes. Linux only.
public struct PushSubscription: Codable, Hashable, Sendable {
  /// What a push is encrypted with, each in base64url.
  public struct Keys: Codable, Hashable, Sendable {
    /// The public key.
    public let p256dh: String
    /// The secret that only the app's server should have.
    public let auth: String
  }

  /// The address to post to.
  public let endpoint: URL
  /// The keys of RFC 8291.
  public let keys: Keys
}
