import Foundation
internal import PopcueApps
internal import PopcueBasics
internal import PopcueFiles
internal import PopcueSystem

/// This program's own strings, in the user's language.
package enum Translations {
  private static let known = Locked<[[String?]: StringTables]>([:])

  /// With no bundle, it looks in the main one and then in SwiftPM's, which hold what Xcode would put in the main one.
  package static func text(for key: String, table: String? = nil, bundle: Bundle? = nil) -> String? {
    let bundle = bundle ?? .main
    return known.withLock { known in
      let tables = known[[bundle.bundlePath, table]] ?? read(table ?? StringTables.usualName, in: bundle)
      known[[bundle.bundlePath, table]] = tables
      return tables[key]
    }
  }

  private static func read(_ table: String, in bundle: Bundle) -> StringTables {
    let others = bundle == .main ? Files.resourceBundles(in: Environment.executable.parentPath) : []
    let bundles = [bundle] + others.compactMap(Bundle.init(path:))
    return StringTables(
      named: table, in: bundles.compactMap(\.resourcePath),
      ownLanguages: bundles.compactMap { $0.infoDictionary?["CFBundleDevelopmentRegion"] as? String })
  }
}
