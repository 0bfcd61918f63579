extension Array {
  func split(_ belongs: (Element) throws -> Bool) rethrows -> (matching: [Element], rest: [Element]) {
    let groups = try Dictionary(grouping: self, by: belongs)
    return (groups[true] ?? [], groups[false] ?? [])
  }
}
