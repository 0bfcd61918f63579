import Foundation
internal import PopcueBasics
package import PopcueFiles

extension DataFolder {
  /// A new one for an app's tests. It is made when something is first put in it.
  package static func temporary() -> DataFolder {
    DataFolder(path: FileManager.default.temporaryDirectory.path + "/popcue-test-\(randomLetters(12))")
  }
}
