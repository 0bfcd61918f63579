internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueSystem

/// Says when a file, a folder or the desktop's calendars have changed.
final class SourceWatch {
  /// A save is often several changes in a row: a new file, its contents, and a rename.
  private static let settlingTime: Span = .milliseconds(100)

  /// False if the kernel has no watch to spare.
  private(set) var isWorking: Bool = false
  private let loop: EventLoop
  private let changed: () -> Void
  private var files: FileWatcher?
  private var folders: Set<String> = []
  private var desktop: EvolutionWatch?
  private var timer: EventLoop.Source?

  init(loop: EventLoop, changed: @escaping () -> Void) {
    self.loop = loop
    self.changed = changed
  }

  /// Watches a source's path and its known folders before they are read, so that no change falls in between. A file or
  /// a folder that has been replaced needs a new watch.
  func prepare(for source: CalendarSource) {
    guard source.kind.isOnDisk else { return }
    files = files ?? (try? FileWatcher(in: loop) { [unowned self] in noteChange() })
    let paths = [source.address, Files.resolved(source.address)].compactMap { $0 } + folders.map { $0 + "/" }
    isWorking = paths.count { files?.watch($0) == true } == paths.count
  }

  /// Watches the `places` that a reading has found. One that is new may have changed since, so it is read once more.
  func follow(_ source: CalendarSource, places: [String], busAddress: String?) {
    if source.kind == .desktop, let busAddress {
      if desktop?.isConnected(to: busAddress) != true {
        desktop = try? EvolutionWatch(busAddress: busAddress, loop: loop) { [unowned self] in noteChange(after: $0) }
      }
      desktop?.watch(places)
    } else if source.kind.isOnDisk {
      if !folders.isSuperset(of: places) { noteChange() }
      folders = Set(places)
      prepare(for: source)
    }
  }

  private func noteChange(after delay: Span = settlingTime) {
    guard timer == nil else { return }
    timer = loop.after(delay) { [unowned self] in
      timer = nil
      changed()
    }
  }
}
