import PopcueBasics
import PopcueSystem

/// Somebody else's code, compiled against the libraries that were built with the tests. It sees only what is public.
///
/// A package of its own would build all of Popcue a second time.
package struct SwiftProgram: Sendable, CustomStringConvertible {
  package let name: String
  /// The text of each file, by its name.
  package var files: [String: String]

  package var description: String { name }

  /// The files of a folder in `Tests/Fixtures`.
  package init(fixture path: String) {
    let folder = "\(Checkout.root)/Tests/Fixtures/\(path)"
    let names = Files.names(in: folder).filter { $0.hasSuffix(".swift") }
    name = path.lastPathPiece
    files = Dictionary(uniqueKeysWithValues: names.map { ($0, Files.text(of: "\(folder)/\($0)") ?? "") })
  }

  private init(name: String) {
    self.name = name
    files = [:]
  }

  /// The Swift blocks of a page. One that starts with a comment such as `// Sources/Tea/main.swift` belongs to that target.
  /// Any other is a program that is named after its page and place.
  package static func examples(in page: String) -> [SwiftProgram] {
    var programs: [String: SwiftProgram] = [:]
    let blocks = Checkout.blocks(in: page).filter { $0.language == "swift" && !$0.code.hasPrefix("// swift-tools") }
    for (index, block) in blocks.enumerated() {
      let ownPath = block.code.pieces(separatedBy: "\n")[0].removingPrefix("// ")
      let path = ownPath ?? "\(page.lastPathPiece.dropLast(3).lowercased())-\(index + 1)/main.swift"
      let target = path.parentPath.lastPathPiece
      programs[target, default: SwiftProgram(name: target)].files[path.lastPathPiece] = block.code
    }
    return programs.values.sorted { $0.name < $1.name }
  }

  /// Those of the whole manual.
  package static var manual: [SwiftProgram] { Checkout.manual.flatMap(examples) }

  /// Compiles it as far as SIL, where some of Swift 6's errors come from, and returns what the compiler said.
  ///
  /// Its module stays in the sandbox, for the next program to import.
  @discardableResult
  package func check(in box: Sandbox, flags: String = "-warnings-as-errors -swift-version 6") throws -> String {
    try compile(in: box, "\(flags) -enable-testing -emit-module -o modules/\(module).swiftmodule")
  }

  /// Builds it into the sandbox's programs, together with the `libraries` that it imports.
  package func install(in box: Sandbox, with libraries: [SwiftProgram] = []) throws {
    let strict = "-warnings-as-errors -swift-version 6"
    for library in libraries {
      try library.compile(
        in: box,
        "\(strict) -parse-as-library -c -o \(library.module).o -emit-module-path modules/\(library.module).swiftmodule")
    }
    // Between them, these fixtures are linked with every library but that of Apple's names.
    try box.run(
      """
      build=\(Checkout.fixtures)
      cat $build/{,card-,service-}probe.product/Objects.LinkFileList | grep -v 'probe.build/' | sort -u >objects
      ls $build/PopcueAppleNames.build/*.swift.o >>objects
      """)
    let objects = libraries.map { $0.module + ".o" }.joined(separator: " ")
    try compile(in: box, "\(strict) @objects \(objects) -ldbus-1 -lglib-2.0 -lsqlite3 -o \(box.bin)/\(name)")
  }

  private var module: String { name.replacing("-", with: "_") }

  @discardableResult
  private func compile(in box: Sandbox, _ flags: String) throws -> String {
    for (file, code) in files { try box.write(code, to: "\(name)/\(file)") }
    let swiftc = try Environment.program(named: "swiftc").required("swiftc is not on PATH")
    let script = """
      mkdir -p modules
      for map in $CHECKOUT/Sources/C/*/module.modulemap \(Checkout.fixtures)/CPopcueSystem.build/module.modulemap; do
        maps+=(-Xcc -fmodule-map-file=$map)
      done
      \(swiftc) -whole-module-optimization -module-name \(module) -I modules -I \(Checkout.fixtures)/Modules \
      -module-cache-path \(Checkout.fixtures)/ModuleCache "${maps[@]}" \
      $(pkg-config --cflags-only-I dbus-1 glib-2.0) \(flags) \(name)/*.swift
      """
    return try box.run(script, within: .minutes(5)).errors
  }
}
