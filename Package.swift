// swift-tools-version: 6.1
import PackageDescription

func example(_ folder: String, resources: [Resource] = []) -> Target {
  let name = "popcue-example-\(folder.lowercased())"
  return .executableTarget(
    name: name, dependencies: ["UserNotifications"], path: "Sources/Examples/\(folder)", exclude: ["\(name).desktop"],
    resources: resources)
}

let package = Package(
  name: "Popcue",
  products: [
    .library(name: "UserNotifications", targets: ["UserNotifications"]),
    .library(name: "PopcueKit", targets: ["PopcueKit"]),
    .executable(name: "popcue", targets: ["popcue"]),
    .executable(name: "popcued", targets: ["popcued"]),
  ],
  targets: [
    .systemLibrary(name: "CPopcueDBus", pkgConfig: "dbus-1", providers: [.apt(["libdbus-1-dev"])]),
    .systemLibrary(name: "CPopcueGLib", pkgConfig: "glib-2.0", providers: [.apt(["libglib2.0-dev"])]),
    .systemLibrary(name: "CPopcueSQLite", pkgConfig: "sqlite3", providers: [.apt(["libsqlite3-dev"])]),
    .target(name: "CPopcueSystem"),

    .target(name: "PopcueModel"),
    .target(name: "PopcueSystem", dependencies: ["PopcueModel", "CPopcueSystem"]),
    .target(name: "PopcueTime", dependencies: ["PopcueModel", "PopcueSystem"]),
    .target(name: "PopcueScheduler", dependencies: ["PopcueModel", "PopcueTime"]),
    .target(name: "PopcueBus", dependencies: ["PopcueSystem", "CPopcueDBus"]),
    .target(name: "PopcueWire", dependencies: ["PopcueBus"]),
    .target(name: "PopcueStore", dependencies: ["PopcueSystem", "CPopcueSQLite"]),
    .target(name: "PopcueDesktop", dependencies: ["PopcueBus", "PopcueScheduler", "CPopcueGLib"]),
    .target(name: "PopcueService", dependencies: ["PopcueDesktop", "PopcueStore", "PopcueWire"]),
    .target(name: "PopcueClient", dependencies: ["PopcueWire"]),
    .target(name: "PopcueRuntime", dependencies: ["PopcueClient", "CPopcueGLib"]),
    .target(name: "UserNotifications", dependencies: ["PopcueRuntime", "PopcueService", "PopcueTime"]),
    .target(name: "PopcueKit", dependencies: ["PopcueRuntime", "PopcueDesktop"]),
    .target(name: "PopcueWindowModel", dependencies: ["PopcueTime"]),
    .executableTarget(name: "popcue", dependencies: ["PopcueClient", "PopcueTime"]),
    .executableTarget(name: "popcued", dependencies: ["PopcueService"]),

    example("Coffee", resources: [.copy("cup.png"), .copy("chime.wav")]),
    example("Shopping"),
    example("Timer"),

    .executableTarget(name: "probe", dependencies: ["UserNotifications", "PopcueKit"], path: "Tests/Fixtures/Probe"),
    .executableTarget(name: "delegates6", dependencies: ["UserNotifications"], path: "Tests/Fixtures/Delegates6"),
    .executableTarget(
      name: "delegates5", dependencies: ["UserNotifications"], path: "Tests/Fixtures/Delegates5",
      swiftSettings: [.swiftLanguageMode(.v5)]),
    .target(name: "PopcueTestSupport", dependencies: ["PopcueWire"], path: "Tests/Support"),
    .testTarget(
      name: "UnitTests",
      dependencies: ["PopcueTestSupport", "PopcueScheduler", "PopcueStore", "PopcueWindowModel", "popcue"]),
    .executableTarget(name: "benchmarks", dependencies: ["PopcueTestSupport"], path: "Tests/Benchmarks"),
    .testTarget(name: "LibraryTests", dependencies: ["PopcueTestSupport", "UserNotifications"]),
    .testTarget(name: "DesktopTests", dependencies: ["PopcueTestSupport"]),
    .testTarget(name: "ProgramTests", dependencies: ["PopcueTestSupport"]),
  ]
)

// `swift test` builds every program, so the one that needs GTK is here only on request. Make asks where GTK is installed.
if Context.environment["POPCUE_WINDOW"] == "1" {
  package.targets += [
    .systemLibrary(name: "CPopcueGTK", pkgConfig: "gtk4", providers: [.apt(["libgtk-4-dev"])]),
    .executableTarget(name: "popcue-window", dependencies: ["CPopcueGTK", "PopcueClient", "PopcueWindowModel"]),
  ]
}
