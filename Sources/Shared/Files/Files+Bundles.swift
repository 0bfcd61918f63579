package import PopcueSystem

extension Files {
  /// The bundles that SwiftPM puts beside a program, one for each target that has resources.
  package static func resourceBundles(in folder: String) -> [String] {
    names(in: folder).filter { $0.hasSuffix(".resources") }.map { "\(folder)/\($0)" }
  }
}
