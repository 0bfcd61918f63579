package import PopcueBasics
package import PopcueModel

/// A line from an extension that a window runs. Each point heeds its own keys.
package struct CardMessage: Sendable {
  /// What becomes of an action in the full view.
  package enum Verdict: String, NamedCase { case stay, dismiss, forward }
  package enum Deed: String, NamedCase { case `default`, dismiss }
  package enum UpdateResult: String, NamedCase {
    case newData = "new-data"
    case noData = "no-data"
    case failed
  }

  static let keys = [
    "card", "title", "actions", "then", "do", "expandable", "result", "open", "complete", "cancel", "protocol",
  ]

  package private(set) var card: CardElement?
  package private(set) var remarks: Remarks = Remarks()

  package let title: String?
  package let actions: [Action]?
  package let verdict: Verdict?
  package let deed: Deed?

  package let isExpandable: Bool?
  package let result: UpdateResult?
  package let link: String?

  /// What `complete` hands back, which may be nothing.
  package var returned: [SharedItem]?
  package let cancellation: String?

  /// A relative path starts in `folder`.
  package init(_ line: Value, in folder: String) throws {
    try self.init(line, in: ExtensionFolders(work: folder))
  }

  package init(_ line: Value, in folders: ExtensionFolders) throws {
    title = try line.read("title")
    try Limits.check(title ?? "", tr("the title"), bytes: Limits.titleBytes)
    actions = try Failure.naming("'actions'") { try [Action]?(line["actions"] ?? .null, strict: false) }
    try actions?.validate()
    verdict = try line.read("then")
    deed = try line.read("do")
    isExpandable = try line.read("expandable")
    result = try line.read("result")
    link = try line.read("open")
    try Limits.check(exact: link ?? "", tr("the address to open"), bytes: Limits.bodyBytes)
    try require(link?.hasPrefix("-") != true, tr("'open' takes a URL or an absolute path"))
    cancellation = (try line.read("cancel") as String?)?.shortened(toBytes: Limits.titleBytes)
    returned = try (line.read("complete") as Value?).flatMap { $0 == .bool(false) ? nil : $0 }.map { outcome in
      try Failure.naming("'complete'") { try Self.items(in: outcome, folders: folders) }
    }
    noteIgnoredKeys(of: line)
    guard let written = line["card"], written != .null else { return }
    var reader = CardReader(folders: folders)
    card = try reader.read(written)
    remarks.add(reader.remarks)
  }

  /// Whether this is what the host waits for after its first event.
  package func answers(at point: Manifest.Point) -> Bool {
    guard card == nil else { return true }
    return switch point {
    case .content: title != nil || actions != nil || deed != nil
    case .widget: result != nil
    case .share, .action: returned != nil || cancellation != nil
    case .service: false
    }
  }

  private mutating func noteIgnoredKeys(of line: Value) {
    let given = Set((line.fields ?? [:]).keys)
    let elements = CardElement.Kind.allCases.map(\.rawValue).filter(given.contains)
    for key in elements { remarks.add(tr("\(key.quoted) belongs inside 'card'.")) }
    remarks.check(given.subtracting(elements), among: Self.keys)
    remarks.check(line["actions"], as: [Action].self, at: "actions")
    remarks.check((line["complete"]?.fields ?? [:]).keys, among: ["items"], at: "complete")
    remarks.check(line["complete"]?["items"], as: [SharedItem].self, at: "complete.items")
  }

  private static func items(in outcome: Value, folders: ExtensionFolders) throws -> [SharedItem] {
    var items = try [SharedItem]?(outcome["items"] ?? .null, strict: false) ?? []
    try items.validate()
    for (index, item) in items.enumerated() {
      items[index].path = item.path.map(folders.locate)
      guard item.type.isEmpty, item.path == nil else { continue }
      items[index].type = item.url == nil ? SharedItem.textType : SharedItem.linkType
    }
    return items
  }
}

extension Manifest.Point {
  /// How long an extension has for its first answer.
  package var patience: Span { self == .content || self == .widget ? .seconds(10) : .seconds(30) }

  /// What that answer is, in words for the author.
  package var expectedAnswer: String {
    switch self {
    case .service: tr("'content' or 'drop'")
    case .content: "'card'"
    case .widget: tr("'card' or 'result'")
    case .share, .action: tr("'card', 'complete' or 'cancel'")
    }
  }
}
