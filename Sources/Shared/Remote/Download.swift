internal import PopcueBasics
package import PopcueModel

/// A file of a message, to be fetched from its channel's own server.
package struct Download: Equatable, Sendable {
  package enum Role: String, Sendable { case attachment, icon }

  /// By how much a file may pass the size that its message gave.
  static let slack: Int = 64 << 10

  package let role: Role
  package internal(set) var url: String
  /// Safe as a file's name, with its ending.
  package let name: String
  /// In bytes.
  package internal(set) var limit: Int
  package internal(set) var access: ServerAccess = ServerAccess()
  /// Its message has only just been published.
  package internal(set) var isFresh: Bool = false

  init(_ role: Role, url: String, name given: String = "", limit: Int) {
    self.role = role
    self.url = url
    self.limit = limit
    let plain = given.lastPathPiece.replacingScalars { scalar in
      scalar.properties.isAlphabetic || "0123456789 .-_()".unicodeScalars.contains(scalar) ? nil : "_"
    }
    let short = String(
      String.UnicodeScalarView(plain.unicodeScalars.suffix(50).drop { ". -".unicodeScalars.contains($0) }))
    // Opening a desktop entry would run the command in it.
    name = short.fileExtension == "desktop" ? short + ".txt" : short.nonEmpty ?? role.rawValue
  }
}
