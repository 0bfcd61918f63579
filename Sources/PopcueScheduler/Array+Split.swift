extension Array {
  func split(_ belongs: (Element) throws -> Bool) rethrows -> (matching: [Element], rest: [Element]) {
    (try filter(belongs), try filter { try !belongs($0) })
  }
}
