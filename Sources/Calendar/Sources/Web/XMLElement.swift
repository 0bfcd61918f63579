internal import CPopcueExpat
internal import PopcueBasics

/// An element of an XML document, as expat has read it. Its name is its namespace, a space and its own name.
struct XMLElement {
  let name: String
  fileprivate(set) var text: String = ""
  fileprivate(set) var children: [XMLElement] = []

  subscript(name: String) -> XMLElement? { children.first { $0.name == name } }
  func all(_ name: String) -> [XMLElement] { children.filter { $0.name == name } }

  /// Returns `nil` for what is not well formed, is nested too deep, or has a DOCTYPE, which could define entities.
  static func root(of bytes: [UInt8]) -> XMLElement? {
    guard let parser = XML_ParserCreateNS(nil, CChar(UInt8(ascii: " "))) else { return nil }
    defer { XML_ParserFree(parser) }
    let builder = Builder(parser: parser)
    XML_SetUserData(parser, Unmanaged.passUnretained(builder).toOpaque())
    XML_SetStartElementHandler(parser) { owner, name, _ in
      Builder.at(owner)?.begin(name.map { String(cString: $0) } ?? "")
    }
    XML_SetEndElementHandler(parser) { owner, _ in Builder.at(owner)?.end() }
    XML_SetCharacterDataHandler(parser) { owner, text, count in
      Builder.at(owner)?.append(String(decoding: UnsafeRawBufferPointer(start: text, count: Int(count)), as: UTF8.self))
    }
    XML_SetStartDoctypeDeclHandler(parser) { owner, _, _, _, _ in Builder.at(owner)?.stop() }
    let status = bytes.withUnsafeBytes { buffer in
      XML_Parse(parser, buffer.baseAddress?.assumingMemoryBound(to: CChar.self), Int32(clamping: buffer.count), 1)
    }
    return status == XML_STATUS_OK ? builder.open.first?.children.first : nil
  }
}

private final class Builder {
  private static let deepestNesting = 32

  /// The elements that have begun and not ended, after one that holds the root.
  private(set) var open = [XMLElement(name: "")]
  private let parser: XML_Parser

  init(parser: XML_Parser) {
    self.parser = parser
  }

  static func at(_ pointer: UnsafeMutableRawPointer?) -> Builder? {
    pointer.map { Unmanaged<Builder>.fromOpaque($0).takeUnretainedValue() }
  }

  func begin(_ name: String) {
    open.append(XMLElement(name: name))
    if open.count > Self.deepestNesting { stop() }
  }

  func end() {
    guard open.count > 1, let element = open.popLast() else { return }
    open[open.count - 1].children.append(element)
  }

  func append(_ text: String) { open[open.count - 1].text += text }
  func stop() { XML_StopParser(parser, 0) }
}
