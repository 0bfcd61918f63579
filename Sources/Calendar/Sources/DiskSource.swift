internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueICalendar
internal import PopcueModel
internal import PopcueSystem

/// An `.ics` file, or a folder of them. In a folder, each subfolder with such files is a calendar, as vdirsyncer and
/// khal have it.
struct DiskSource: Source {
  private let path: String
  private let mayVanish: Bool
  /// Popcue's own folder changes with every reading, so watching it would set off one reading after another.
  private let dataFolder: String?

  init(_ order: ReadingOrder) {
    path = order.source.address
    mayVanish = order.source.mayVanish
    dataFolder = order.copyPath.flatMap { Files.resolved($0.parentPath.parentPath) }
  }

  /// The folder, its subfolders and the folders that their files link to, or nothing if the source is a file.
  var folders: [String] {
    ((try? subfolders()) ?? []).map(place).flatMap { folder in
      let files = Files.names(in: folder).filter { $0.fileExtension == "ics" }
      let homes = Set(files.compactMap { Files.resolved("\(folder)/\($0)")?.parentPath })
      return [folder] + homes.subtracting([Files.resolved(folder) ?? folder]).sorted()
    }
  }

  func fetch(after old: SourceCopy?) throws -> SourceCopy {
    if mayVanish, !Files.exists(path), let old { return old }
    var budget = ByteBudget()
    guard Files.isFolder(path) else {
      let (item, name) = try Self.item(at: path, budget: &budget)
      return SourceCopy(.file, title: name ?? path.lastPathPiece, item: item)
    }
    var copy = SourceCopy(kind: .folder)
    for key in try subfolders() {
      let collection = try collection(key, after: old?[key], budget: &budget, problems: &copy.problems)
      if !collection.items.isEmpty || old?[key] != nil { copy.collections.append(collection) }
    }
    // People delete events one by one. A folder that has lost everything at once is a disk that is not mounted.
    if copy.itemCount == 0, old?.itemCount ?? 0 > 1 {
      throw Failure(.badFile, tr("the folder is empty, although it had events"))
    }
    return copy
  }

  func rewrite(_ item: String, of collection: SourceCopy.Collection, _ change: ([UInt8]) throws -> [UInt8]?) throws {
    let named = item.isEmpty ? path : "\(place(of: collection.key))/\(item)"
    let file = Files.resolved(named) ?? named
    let stamp = Files.stamp(of: file)
    guard let changed = try change(Files.bytes(of: file, limit: Limits.sourceBytes)) else { return }
    guard Files.stamp(of: file) == stamp, Files.isWritable(file) else {
      throw Failure(.storage, tr("\(file.quoted) is read-only, or another program is writing it"))
    }
    try Files.replace(file, with: changed, durably: true)
  }

  /// A file that cannot be read stays as it was, since another program may be half way through writing it.
  private func collection(
    _ key: String, after old: SourceCopy.Collection?, budget: inout ByteBudget, problems: inout [String]
  ) throws -> SourceCopy.Collection {
    let folder = place(of: key)
    let title = Files.text(of: folder + "/displayname")?.trimmed.nonEmpty ?? folder.lastPathPiece
    var collection = SourceCopy.Collection(key: key, title: title)
    for name in try Files.readNames(in: folder) where name.fileExtension == "ics" && !name.hasPrefix(".") {
      guard case let file = "\(folder)/\(name)", !Files.isFolder(file) else { continue }
      do { collection.items[name] = try Self.item(at: file, budget: &budget).item } catch {
        guard budget.left >= 0 else { throw error }
        collection.items[name] = old?.items[name]
        problems.append(Failure(error).at((key.isEmpty ? name : "\(key)/\(name)").quoted).description)
      }
    }
    return collection
  }

  private static func item(at path: String, budget: inout ByteBudget) throws -> (item: SourceCopy.Item, name: String?) {
    let file = try OpenFile(regular: path, limit: .max)
    try budget.spend(file.size)
    let bytes = try file.readAll(limit: Limits.sourceBytes)
    let text = try CalendarText(bytes)
    let folder = (Files.resolved(path) ?? path).parentPath
    let isWritable = bytes.markedEncoding == nil && Files.isWritable(path) && Files.isWritable(folder)
    return (SourceCopy.Item(text: text.text, isWritable: isWritable), text.name)
  }

  /// The paths from the source's folder, starting with its own empty one. Hidden folders are left out.
  private func subfolders() throws -> [String] {
    guard Files.isFolder(path) else { return [] }
    var keys = [""]
    var seen: Set<String?> = [Files.resolved(path), dataFolder]
    var next = 0
    while next < keys.count {
      for name in Files.names(in: place(of: keys[next])) where !name.hasPrefix(".") {
        let key = keys[next].isEmpty ? name : "\(keys[next])/\(name)"
        if Files.isFolder(place(of: key)), seen.insert(Files.resolved(place(of: key))).inserted { keys.append(key) }
      }
      try Limits.check(count: keys.count, tr("too many folders"), atMost: Limits.calendarsPerSource)
      next += 1
    }
    return keys
  }

  private func place(of key: String) -> String { key.isEmpty ? path : "\(path)/\(key)" }
}
