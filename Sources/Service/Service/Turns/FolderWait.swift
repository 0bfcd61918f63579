internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueSystem

/// Waits until a data folder that is being replaced has stopped changing.
///
/// The wait creates no folder, since one that reappeared in the middle of `rm -r popcue; cp -r backup popcue` would
/// have the backup copied into it.
final class FolderWait {
  private static let interval: Span = .milliseconds(250)
  private static let patience: Span = .minutes(10)

  /// Whether a caller is waiting for the store, in which case the wait ends even if the folder is empty or missing.
  var isWanted: Bool
  private let folder: DataFolder
  private let loop: EventLoop
  private let ended: (_ isThere: Bool) -> Void
  private let deadline = SystemClock.uptime + patience
  private var stamps: [FileStamp?] = []
  private var timer: EventLoop.Source?

  init(for folder: DataFolder, isWanted: Bool, loop: EventLoop, then ended: @escaping (_ isThere: Bool) -> Void) {
    self.folder = folder
    self.isWanted = isWanted
    self.loop = loop
    self.ended = ended
    look()
  }

  private func look() {
    let earlier = stamps
    stamps = [folder.path, folder.files, folder.inbox, folder.store, folder.storeLog].map(Files.stamp)
    if stamps == earlier, isWanted || Files.exists(folder.store) || Files.exists(folder.inbox) { return ended(true) }
    guard SystemClock.uptime < deadline else { return ended(false) }
    timer = loop.after(Self.interval) { [weak self] in self?.look() }
  }
}
