internal import CPopcueGLib
internal import FoundationEssentials
internal import PopcueBasics
internal import PopcueSystem

/// An app's `.strings` files of one name, in the order of the user's languages.
///
/// Foundation's `Bundle` takes no notice of `LANG` or `LANGUAGE`, so it would always choose English.
package struct StringTables: Sendable {
  package static let usualName: String = "Localizable"
  private static let tableBytes = 4 << 20

  private let tables: [[String: String]]

  /// Each table is in one of the `folders`, or in a `.lproj` folder there. The app was written in `ownLanguages`.
  package init(named name: String = usualName, in folders: [String], ownLanguages: [String] = []) {
    let bundles = folders.flatMap { folder in
      Files.names(in: folder).compactMap { name in
        name.removingSuffix(".lproj").map { (language: Self.folded($0), path: "\(folder)/\(name)") }
      }
    }
    let languages = Self.userLanguages + ownLanguages + ["base", "en"]
    let names = languages.map(Self.folded).flatMap { [$0, Self.appleName(for: $0)] }
    let preferred = names.flatMap { name in bundles.filter { $0.language == name } }
    tables = (preferred.map(\.path) + folders).map { "\($0)/\(name).strings" }.filter(Files.exists).map(Self.table)
  }

  package subscript(key: String) -> String? { tables.lazy.compactMap { $0[key] }.first }

  private static func table(at path: String) -> [String: String] {
    do {
      let bytes = try Files.bytes(of: path, limit: tableBytes)
      return try bytes.isEmpty ? [:] : PropertyListDecoder().decode([String: String].self, from: Data(bytes))
    } catch {
      printError("popcue: " + tr("\(path) is no table of strings: \(error)"))
      return [:]
    }
  }

  private static var userLanguages: [String] {
    var names: [String] = []
    while let name = g_get_language_names()[names.count] { names.append(String(cString: name)) }
    return names
  }

  /// Where a locale has a country or a modifier, Apple's folders may have a script or a region.
  private static func appleName(for language: String) -> String? {
    switch language {
    case "zh-cn", "zh-sg": "zh-hans"
    case "zh-tw", "zh-hk", "zh-mo": "zh-hant"
    case "sr@latin": "sr-latn"
    case "es-es": nil
    default: language.hasPrefix("es-") && language.count == 5 ? "es-419" : nil
    }
  }

  /// `pt_BR`, `pt-BR` and SwiftPM's `pt-br` are one language.
  private static func folded(_ language: String) -> String {
    language.lowercased().replacingScalars { $0 == "_" ? "-" : nil }
  }
}
