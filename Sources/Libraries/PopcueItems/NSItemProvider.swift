import Foundation
internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueRuntime
internal import PopcueSystem

/// A text, a link, a file or some data that is being shared. Its completion handlers are called on the main actor.
public final class NSItemProvider: NSObject, Sendable {
  private enum Payload: Sendable {
    case text(String)
    case link(URL)
    case file(URL)
    case data(Data)
    /// With the name of its type.
    case unusable(String)
  }

  private let payload: Payload
  private let type: UTType
  private let name = Locked<String?>(nil)

  /// Takes a `String`, an `NSAttributedString`, a `URL` or `Data`. Without an identifier, the item tells its type.
  public init(item: Any?, typeIdentifier: String?) {
    let natural: UTType
    switch item {
    case let text as String: (payload, natural) = (.text(text), .plainText)
    case let text as NSAttributedString: (payload, natural) = (.text(text.string), .plainText)
    case let url as URL where url.isFileURL:
      (payload, natural) = (.file(url), UTType(mimeType: FileType.mediaType(named: url.path)) ?? .data)
    case let url as URL: (payload, natural) = (.link(url), .url)
    case let data as Data: (payload, natural) = (.data(data), .data)
    default: (payload, natural) = (.unusable(item.map { "\(Swift.type(of: $0))" } ?? "nil"), .item)
    }
    type = typeIdentifier.flatMap(UTType.init(_:)).flatMap { $0.preferredMIMEType == nil ? nil : $0 } ?? natural
  }

  /// For a file or a link.
  public convenience init?(contentsOf url: URL?) {
    guard let url else { return nil }
    self.init(item: url, typeIdentifier: nil)
  }

  /// For a text or a URL.
  public convenience init(object: Any) {
    self.init(item: object, typeIdentifier: nil)
  }

  package convenience init(_ item: SharedItem) {
    let url = item.path.map { URL(fileURLWithPath: $0) } ?? item.url.flatMap { URL(string: $0) }
    self.init(
      item: url ?? item.content, typeIdentifier: item.url == nil ? UTType(mimeType: item.type)?.identifier : nil)
    suggestedName = item.path?.lastPathPiece
  }

  /// A file's name. Data is shared under it.
  public var suggestedName: String? {
    get { name.withLock { $0 } }
    set { name.withLock { $0 = newValue } }
  }

  /// Its own type and, for a file, `public.file-url`.
  public var registeredTypeIdentifiers: [String] {
    if case .file = payload { [type.identifier, UTType.fileURL.identifier] } else { [type.identifier] }
  }

  /// Whether it can be loaded as that type.
  public func hasItemConformingToTypeIdentifier(_ typeIdentifier: String) -> Bool {
    registeredTypeIdentifiers.contains { UTType(identifier: $0).conforms(to: UTType(identifier: typeIdentifier)) }
  }

  /// A `String` for a text, a `URL` for a link or a file, or `Data`.
  public func loadItem(forTypeIdentifier typeIdentifier: String, options: [AnyHashable: Any]? = nil) async throws
    -> any Sendable
  {
    try item(as: typeIdentifier)
  }

  /// The same with a handler.
  public func loadItem(
    forTypeIdentifier typeIdentifier: String, options: [AnyHashable: Any]? = nil,
    completionHandler: @escaping @MainActor (Any?, (any Error)?) -> Void
  ) {
    load(
      { try self.item(as: typeIdentifier) }, then: { (item: (any Sendable)?, error) in completionHandler(item, error) })
  }

  /// The contents of a file, or the UTF-8 of a text or a link.
  public func loadDataRepresentation(
    forTypeIdentifier typeIdentifier: String, completionHandler: @escaping @MainActor (Data?, (any Error)?) -> Void
  ) {
    load({ try self.data(as: typeIdentifier) }, then: completionHandler)
  }

  /// A file's own URL. Anything else is written to a file that Popcue keeps for a week.
  public func loadFileRepresentation(
    forTypeIdentifier typeIdentifier: String, completionHandler: @escaping @MainActor (URL?, (any Error)?) -> Void
  ) {
    load({ try self.file(as: typeIdentifier) }, then: completionHandler)
  }

  package func sharedItem() throws -> SharedItem {
    let mediaType = type.preferredMIMEType.flatMap { $0 == FileType.unknownMediaType ? nil : $0 } ?? ""
    return switch payload {
    case .text(let text): SharedItem(text: text)
    case .link(let url): SharedItem(url: url.absoluteString)
    case .file, .data, .unusable: SharedItem(path: try file(as: UTType.item.identifier).path, type: mediaType)
    }
  }

  private func item(as typeIdentifier: String) throws -> any Sendable {
    try require(
      hasItemConformingToTypeIdentifier(typeIdentifier), tr("the item is \(type.identifier), not \(typeIdentifier)"))
    switch payload {
    case .text(let text): return text
    case .link(let url), .file(let url): return url
    case .data(let data): return data
    case .unusable(let name): throw Failure(.invalid, tr("\(name) cannot be shared. Give a String, a URL or Data."))
    }
  }

  private func data(as typeIdentifier: String) throws -> Data {
    let item = try item(as: typeIdentifier)
    if case .file(let url) = payload { return try Data(contentsOf: url) }
    return item as? Data ?? Data("\(item)".utf8)
  }

  private func file(as typeIdentifier: String) throws -> URL {
    if let url = try item(as: typeIdentifier) as? URL, url.isFileURL { return url }
    let usual = "Shared" + (type.preferredFilenameExtension.map { "." + $0 } ?? "")
    let name = suggestedName.flatMap { $0.isFileName ? $0 : nil } ?? usual
    let file = try Runtime.shared.dataFolder.newScratchFile(named: name)
    try file.write(Array(data(as: typeIdentifier)))
    return URL(fileURLWithPath: file.name)
  }

  private func load<T: Sendable>(
    _ make: @escaping @Sendable () throws -> T, then done: @escaping @MainActor (T?, (any Error)?) -> Void
  ) {
    DispatchQueue.global().async {
      let result = Result(catching: make)
      DispatchQueue.main.async { do { done(try result.get(), nil) } catch { done(nil, error) } }
    }
  }
}
