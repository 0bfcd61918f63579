extension Array {
  /// Separates the elements that pass a test from the rest, keeping their order.
  func split(_ belongs: (Element) throws -> Bool) rethrows -> (matching: [Element], rest: [Element]) {
    let groups = try Dictionary(grouping: self, by: belongs)
    return (groups[true] ?? [], groups[false] ?? [])
  }
}
