internal import CPopcueGLib
internal import FoundationEssentials
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// An app's own strings and sounds, which a push may name.
package struct AppResources {
  private static let tableBytes = 4 << 20

  private let folders: [String]
  private let soundFolders: [String]
  private lazy var tables: [[String: String]] = readTables()

  /// They are beside its program, in SwiftPM's bundles there, or in a data folder that is named after the app.
  package init(of app: App, entry: DesktopEntry?) {
    let programs = [app.identity.launchCommand.first, entry?.program].compactMap { $0.flatMap(Environment.program) }
    let near =
      [app.identity.programFolder.nonEmpty].compactMap { $0 } + programs.compactMap(Files.resolved).map(\.parentPath)
    let named = app.id.isFileName ? Environment.dataFolders.map { "\($0)/\(app.id)" } : []
    folders =
      named
      + near.flatMap { folder in
        [folder] + Files.names(in: folder).filter { $0.hasSuffix(".resources") }.map { "\(folder)/\($0)" }
      }
    soundFolders = [DataFolder().sharedFolder(of: app.id), Environment.home].map { $0 + "/Library/Sounds" } + folders
  }

  package mutating func translation(of key: String) -> String? {
    tables.lazy.compactMap { $0[key] }.first
  }

  /// The name comes from a stranger, so it can be only that of a sound directly in one of the folders.
  package func soundFile(named name: String) -> String? {
    guard name.isFileName, Attachment.Kind(path: name) == .audio || name.fileExtension == "caf" else { return nil }
    return soundFolders.map { "\($0)/\(name)" }.first {
      (try? OpenFile(regular: $0, limit: Attachment.Kind.audio.sizeLimit)) != nil
    }
  }

  /// In the order of the user's languages.
  private func readTables() -> [[String: String]] {
    let bundles = folders.flatMap { folder in
      Files.names(in: folder).compactMap { name in
        name.removingSuffix(".lproj").map { (language: Self.folded($0), path: "\(folder)/\(name)") }
      }
    }
    let preferred = (Self.languages + ["base", "en"]).flatMap { language in bundles.filter { $0.language == language } }
    return (preferred.map(\.path) + folders).map { $0 + "/Localizable.strings" }.filter(Files.exists).map(Self.table)
  }

  private static func table(at path: String) -> [String: String] {
    do {
      let bytes = try OpenFile(regular: path, limit: tableBytes).readAll(limit: tableBytes)
      return try PropertyListDecoder().decode([String: String].self, from: Data(bytes))
    } catch {
      printError("popcued: \(path) is no table of strings: \(error)")
      return [:]
    }
  }

  private static var languages: [String] {
    var names: [String] = []
    while let name = g_get_language_names()[names.count] { names.append(folded(String(cString: name))) }
    return names
  }

  /// `pt_BR`, `pt-BR` and SwiftPM's `pt-br` are one language.
  private static func folded(_ language: String) -> String {
    language.lowercased().replacingScalars { $0 == "_" ? "-" : nil }
  }
}
