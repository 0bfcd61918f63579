extension [String] {
  /// "a, b and c".
  package var inWords: String {
    count < 2 ? joined() : "\(dropLast().joined(separator: ", ")) and \(self[count - 1])"
  }
}
