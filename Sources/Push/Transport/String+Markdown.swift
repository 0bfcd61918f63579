internal import CPopcueCMark
internal import PopcueBasics
internal import PopcueModel

extension String {
  /// Markdown as readable plain text: lines and lists stay, emphasis goes, and a link's address follows its text.
  package var withoutMarkdown: String {
    guard let document = cmark_parse_document(self, utf8.count, CMARK_OPT_DEFAULT) else { return self }
    defer { cmark_node_free(document) }
    let walk = cmark_iter_new(document)
    defer { cmark_iter_free(walk) }
    var writer = PlainWriter()
    // A short reference can repeat a long address any number of times.
    while writer.text.utf8.count <= Limits.bodyBytes, case let event = cmark_iter_next(walk), event != CMARK_EVENT_DONE
    {
      let node = cmark_iter_get_node(walk)
      if event == CMARK_EVENT_ENTER { writer.enter(node) } else { writer.leave(node) }
    }
    return writer.text.trimmed
  }
}

private struct PlainWriter {
  private(set) var text = ""
  /// For each list that is open, its next number if it has numbers.
  private var lists: [Int?] = []

  mutating func enter(_ node: OpaquePointer?) {
    let literal = cmark_node_get_literal(node).map { String(cString: $0) } ?? ""
    switch cmark_node_get_type(node) {
    case CMARK_NODE_SOFTBREAK, CMARK_NODE_LINEBREAK:
      text += "\n"
    case CMARK_NODE_LIST:
      lists.append(cmark_node_get_list_type(node) == CMARK_ORDERED_LIST ? Int(cmark_node_get_list_start(node)) : nil)
    case CMARK_NODE_ITEM:
      guard let number = lists.popLast() else { return }
      text += String(repeating: "  ", count: min(lists.count, 8)) + (number.map { "\($0). " } ?? "• ")
      lists.append(number.map { $0 + 1 })
    default:
      text += literal
    }
  }

  mutating func leave(_ node: OpaquePointer?) {
    switch cmark_node_get_type(node) {
    case CMARK_NODE_LINK:
      let address = cmark_node_get_url(node).map { String(cString: $0) } ?? ""
      let isShown = text.utf8.reversed().starts(with: (address.removingPrefix("mailto:") ?? address).utf8.reversed())
      if !isShown { text += " (\(address))" }
    case CMARK_NODE_LIST:
      _ = lists.popLast()
    case CMARK_NODE_PARAGRAPH, CMARK_NODE_HEADING, CMARK_NODE_ITEM:
      if text.utf8.last != UInt8(ascii: "\n") { text += "\n" }
    default:
      break
    }
  }
}
