import PopcueBasics
import PopcueModel

/// The first items of a list that may be very long, and how many there are in all.
struct Abridged<Item> {
  private static var most: Int { 20 }

  private(set) var first: [Item] = []
  private(set) var count: Int = 0

  mutating func append(_ item: Item) {
    count += 1
    if first.count < Self.most { first.append(item) }
  }
}

extension Context {
  /// A note for each of the first items.
  func say<Item>(_ items: Abridged<Item>, words: (Item) -> String) {
    for item in items.first { note(words(item)) }
    let rest = items.count - items.first.count
    if rest > 0 { note(tr(rest, one: "so it is with \(rest) more", other: "so it is with \(rest) more")) }
  }
}

extension Request {
  /// `'Rent' (rent)`: its title, by which a person knows it, and its id, by which they can change it.
  var nameInReport: String { "\(content.headline.quoted) (\(key.id))" }
}
