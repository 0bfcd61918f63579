extension Sequence {
  /// Groups in the order of their first member.
  func grouped<Name: Hashable>(by name: (Element) -> Name) -> [(name: Name, members: [Element])] {
    var positions: [Name: Int] = [:]
    return reduce(into: []) { groups, item in
      let group = name(item)
      if let position = positions[group] { return groups[position].members.append(item) }
      positions[group] = groups.count
      groups.append((group, [item]))
    }
  }
}
