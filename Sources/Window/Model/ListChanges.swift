/// One step in turning a list into another. Its position counts the steps before it as done.
package struct Splice: Equatable, Sendable {
  package var position: Int
  package var removed: Int = 0
  package var added: Int = 0
}

extension Array where Element: Hashable {
  /// What makes this of `old`, leaving alone what has stayed in order, so that it keeps its place and its focus.
  ///
  /// Neither list may hold anything twice. That makes the time linear, which `difference(from:)`'s is not.
  package func splices(from old: [Element]) -> [Splice] {
    let places = Dictionary(zip(self, indices)) { first, _ in first }
    let oldPlaces = Dictionary(zip(old, old.indices)) { first, _ in first }
    var splices: [Splice] = []
    var position = 0
    var oldPosition = 0
    while position < count || oldPosition < old.count {
      // How far each of the two next elements is from its place in the other list, if that is still ahead.
      let goesDown = oldPosition < old.count ? places[old[oldPosition]].map { $0 - position } ?? -1 : 0
      let comesUp = position < count ? oldPlaces[self[position]].map { $0 - oldPosition } ?? -1 : 0
      if oldPosition < old.count, goesDown == 0 {
        position += 1
        oldPosition += 1
        continue
      }
      if splices.last.map({ $0.position + $0.added }) != position { splices.append(Splice(position: position)) }
      if goesDown < 0 || (comesUp > 0 && goesDown > comesUp) {
        splices[splices.count - 1].removed += 1
        oldPosition += 1
      } else {
        splices[splices.count - 1].added += 1
        position += 1
      }
    }
    return splices
  }
}
