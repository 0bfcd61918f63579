import Foundation
internal import PopcueFiles

extension FileManager {
  /// The folder that an app shares with its extensions. It is made if need be, and is `nil` if it cannot be.
  ///
  /// For the app's id, with or without `group.` before it, it is the one that a script finds in `POPCUE_SHARED_FOLDER`.
  @_disfavoredOverload
  public func containerURL(forSecurityApplicationGroupIdentifier groupIdentifier: String) -> URL? {
    guard !groupIdentifier.isEmpty, let path = try? Runtime.shared.dataFolder.makeSharedFolder(of: groupIdentifier)
    else {
      return nil
    }
    return URL(fileURLWithPath: path, isDirectory: true)
  }
}
