// This goes at the end of the manifest in docs/guide/swift.md. It makes a target of each folder that is not one yet.
import Foundation

@MainActor func target(_ name: String, in parent: String) throws -> Target {
  let folder = "\(Context.packageDirectory)/\(parent)/\(name)"
  let files = try FileManager.default.contentsOfDirectory(atPath: folder)
  let lines = try files.flatMap {
    try String(contentsOfFile: "\(folder)/\($0)", encoding: .utf8).split(separator: "\n")
  }
  let imports = Set(lines.compactMap { $0.wholeMatch(of: /(?:@\w+ )?import (\w+)/).map { String($0.1) } })
  let dependencies: [Target.Dependency] = imports.subtracting(["Foundation", "Testing", "XCTest"]).sorted().map {
    $0.hasPrefix("Popcue") || $0.hasPrefix("UserNotifications")
      ? .product(name: $0, package: "popcue") : .target(name: $0)
  }
  if parent == "Tests" { return .testTarget(name: name, dependencies: dependencies) }
  if files.contains("main.swift") { return .executableTarget(name: name, dependencies: dependencies) }
  return .target(name: name, dependencies: dependencies)
}

for parent in ["Sources", "Tests"] {
  for name in try FileManager.default.contentsOfDirectory(atPath: "\(Context.packageDirectory)/\(parent)").sorted() {
    if !package.targets.contains(where: { $0.name == name }) { package.targets.append(try target(name, in: parent)) }
  }
}
for target in package.targets { target.swiftSettings = [.unsafeFlags(["-warnings-as-errors"])] }
