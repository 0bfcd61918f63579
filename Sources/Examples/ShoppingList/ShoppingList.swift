import PopcueExtensionKit

/// The list that the shopping app and its widget share: a text file, in which a ticked item starts with "[x] ".
public struct ShoppingList: Sendable {
  public struct Item: Sendable {
    public let name: String
    public let isBought: Bool
  }

  private static let tick = "[x] "

  public let file: URL

  public init() throws {
    let group = "group.popcue-example-shopping"
    guard let folder = FileManager.default.containerURL(forSecurityApplicationGroupIdentifier: group) else {
      throw CocoaError(.fileWriteUnknown)
    }
    file = folder.appending(path: "list.txt")
  }

  public func read() throws -> [Item] {
    guard FileManager.default.fileExists(atPath: file.path) else { return [] }
    return try String(contentsOf: file, encoding: .utf8).split(whereSeparator: \.isNewline)
      .map { Item(name: String($0.trimmingPrefix(Self.tick)), isBought: $0.hasPrefix(Self.tick)) }
      .filter { !$0.name.isEmpty }
  }

  public func add(_ names: [String]) throws {
    try write(read().filter { !names.contains($0.name) } + names.map { Item(name: $0, isBought: false) })
  }

  public func mark(_ name: String, asBought isBought: Bool) throws {
    try write(read().map { $0.name == name ? Item(name: name, isBought: isBought) : $0 })
  }

  public func removeAll(where isGone: (Item) -> Bool = { _ in true }) throws {
    try write(read().filter { !isGone($0) })
  }

  private func write(_ items: [Item]) throws {
    let lines = items.map { ($0.isBought ? Self.tick : "") + $0.name + "\n" }
    try lines.joined().write(to: file, atomically: true, encoding: .utf8)
  }
}
