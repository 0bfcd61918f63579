extension [String] {
  /// The items as a list in a sentence: "a, b and c".
  package var inWords: String {
    guard count > 1 else { return joined() }
    let allButLast = dropLast().joined(separator: ", ")
    return tr("\(allButLast) and \(self[count - 1])")
  }
}
