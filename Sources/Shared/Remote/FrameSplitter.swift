package import PopcueBasics

/// Cuts the pipe between the service and `popcue-push` into records, each in CBOR after four bytes of length.
package struct FrameSplitter {
  private var bytes: ArraySlice<UInt8> = []

  package init() {}

  package var hasFrame: Bool { bytes.count >= 4 + length }

  package mutating func append(_ chunk: [UInt8]) {
    // A new array, since a slice keeps all that has been cut from it.
    bytes = (Array(bytes) + chunk)[...]
  }

  package mutating func next<Frame: Record>() throws -> Frame? {
    guard hasFrame else { return nil }
    let frame = Array(bytes.dropFirst(4).prefix(length))
    bytes = bytes.dropFirst(4 + frame.count)
    return try Frame(cbor: frame)
  }

  private var length: Int { bytes.prefix(4).reduce(0) { $0 << 8 | Int($1) } }
}

extension Record {
  package var frame: [UInt8] {
    let bytes = cbor
    return withUnsafeBytes(of: UInt32(clamping: bytes.count).bigEndian, Array.init) + bytes
  }
}
