import PopcueSystem

/// One line on a terminal that is written over.
struct Progress {
  let isShown: Bool

  func show(_ text: String) {
    if isShown { try? writeAll(Array("\r\u{1B}[K\(text)".utf8), to: Output.error.rawValue, name: "standard error") }
  }
}
