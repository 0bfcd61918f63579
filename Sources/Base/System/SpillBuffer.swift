internal import PopcueBasics

/// Collects bytes in memory while they are few, and in a file once they are many.
package struct SpillBuffer {
  private static let mostInMemory = 1 << 20

  package private(set) var count: Int = 0
  private let path: String
  private var bytes: [UInt8] = []
  private var file: OpenFile?

  /// Nothing is made at `path` unless it is needed.
  package init(spillingTo path: String) {
    self.path = path
  }

  package mutating func append(_ more: some Collection<UInt8>) throws {
    bytes += more
    count += more.count
    if bytes.count > Self.mostInMemory { try spill() }
  }

  /// Empties it, unless it has spilled.
  package mutating func takeFromMemory() -> [UInt8]? {
    guard file == nil else { return nil }
    defer { discard() }
    return bytes
  }

  /// Empties it into a file that has no name, which is read from an offset.
  package mutating func take() throws -> OpenFile {
    defer { discard() }
    return try file == nil ? .inMemory(bytes) : spill()
  }

  /// The same into a new file of this name, which is on the disk when this returns.
  package mutating func take(as name: String) throws -> OpenFile {
    defer { discard() }
    let file = try spill()
    try file.sync()
    try Files.makeFolder(name.parentPath)
    try Files.move(path, to: name)
    try Files.syncFolder(name.parentPath)
    return file
  }

  package mutating func discard() {
    if file != nil { Files.remove(path) }
    self = SpillBuffer(spillingTo: path)
  }

  @discardableResult
  private mutating func spill() throws -> OpenFile {
    let open = try file ?? .creatingWithFolder(path)
    file = open
    try open.write(bytes)
    bytes = []
    return open
  }
}
