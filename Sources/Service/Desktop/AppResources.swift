package import PopcueApps
internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// An app's own strings and sounds, which a push may name.
package struct AppResources {
  private let folders: [String]
  private let soundFolders: [String]
  private lazy var tables: StringTables = StringTables(in: folders)

  /// Looks beside the app's program, in SwiftPM's bundles there, and in the data folders that are named after the app.
  package init(of app: App, entry: DesktopEntry?) {
    let programs = [app.identity.launchCommand.first, entry?.program].compactMap { $0.flatMap(Environment.program) }
    let near =
      [app.identity.programFolder.nonEmpty].compactMap { $0 } + programs.compactMap(Files.resolved).map(\.parentPath)
    let named = app.id.text.isFileName ? Environment.dataFolders.map { "\($0)/\(app.id)" } : []
    folders =
      named
      + near.flatMap { [$0] + Files.resourceBundles(in: $0) }
    soundFolders =
      [DataFolder().sharedFolder(of: app.id.text), Environment.home].map { $0 + "/Library/Sounds" } + folders
  }

  package mutating func translation(of key: String) -> String? {
    tables[key]
  }

  /// The name comes from a stranger, so it may name only a sound file that is directly in one of the folders.
  package func soundFile(named name: String) -> String? {
    guard name.isFileName, Attachment.Kind(path: name) == .audio || name.fileExtension == "caf" else { return nil }
    return soundFolders.map { "\($0)/\(name)" }.first {
      (try? OpenFile(regular: $0, limit: Attachment.Kind.audio.sizeLimit)) != nil
    }
  }
}
