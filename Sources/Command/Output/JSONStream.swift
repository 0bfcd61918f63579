import PopcueBasics

/// Prints any number of objects as they come, holding only a few at a time.
struct JSONStream {
  enum Shape {
    /// One array, on one line.
    case list
    case lines
  }

  private static let bufferBytes = 64 << 10

  private(set) var count: Int = 0
  private let shape: Shape
  private var buffer: [UInt8] = []

  init(_ shape: Shape) {
    self.shape = shape
  }

  mutating func append(_ object: Value) throws {
    if shape == .list { buffer.append(ascii: count == 0 ? "[" : ",") }
    buffer.append(json: object)
    if shape == .lines { buffer.append(ascii: "\n") }
    count += 1
    if buffer.count >= Self.bufferBytes { try flush() }
  }

  mutating func finish() throws {
    if shape == .list { buffer += (count == 0 ? "[]\n" : "]\n").utf8 }
    try flush()
  }

  private mutating func flush() throws {
    try Output.write(buffer.terminalSafeJSON)
    buffer.removeAll(keepingCapacity: true)
  }
}
