internal import CPopcueSystem
internal import PopcueBasics
internal import PopcueSystem

/// Reports changes to files, including their being made, replaced or removed, alone or with their folder.
package final class FileWatcher {
  private static let folderEvents = UInt32(IN_MOVE_SELF | IN_DELETE_SELF)

  private let queue: OpenFile
  private var source: EventLoop.Source?
  /// The names of interest in each watched folder. An empty name stands for any name.
  private var names: [Int32: Set<String>] = [:]

  package init(in loop: EventLoop, changed: @escaping () -> Void) throws {
    let descriptor = try systemCall(tr("cannot watch files")) { inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK)) }
    queue = OpenFile(owning: descriptor, name: tr("the file watcher"))
    source = loop.watch(descriptor) { [unowned self] in
      if hasRelevantEvent() { changed() }
    }
  }

  /// A path that ends in a slash stands for everything in that folder. Returns false if the folder is there and cannot
  /// be watched, as when the kernel has no watch to spare.
  @discardableResult
  package func watch(_ path: String) -> Bool {
    let mask = UInt32(IN_CREATE | IN_MOVED_TO | IN_MOVED_FROM | IN_CLOSE_WRITE | IN_DELETE) | Self.folderEvents
    let watch = inotify_add_watch(queue.descriptor, path.parentPath, mask)
    guard watch >= 0 else { return !Files.isFolder(path.parentPath) }
    names[watch, default: []].insert(path.lastPathPiece)
    return true
  }

  private func hasRelevantEvent() -> Bool {
    var rest = ((try? queue.read()) ?? [])[...]
    let headerSize = MemoryLayout<inotify_event>.size
    while rest.count >= headerSize {
      let event = rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
      let name = String(decoding: rest.dropFirst(headerSize).prefix(Int(event.len)).prefix { $0 != 0 }, as: UTF8.self)
      if event.mask & (UInt32(IN_Q_OVERFLOW) | Self.folderEvents) != 0
        || names[event.wd]?.isDisjoint(with: [name, ""]) == false
      {
        return true
      }
      rest = rest.dropFirst(headerSize + Int(event.len))
    }
    return false
  }
}
