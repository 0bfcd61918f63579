// swift-tools-version: 6.1
import PackageDescription

let package = Package(
  name: "Popcue",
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
    .executableTarget(name: "popcue", dependencies: ["PopcueClient", "PopcueTime"]),
    .executableTarget(name: "popcued", dependencies: ["PopcueService"]),

    .target(name: "PopcueTestSupport", dependencies: ["PopcueWire"], path: "Tests/Support"),
    .testTarget(name: "UnitTests", dependencies: ["PopcueTestSupport", "PopcueScheduler", "PopcueStore", "popcue"]),
    .testTarget(name: "ProgramTests", dependencies: ["PopcueTestSupport"]),
  ]
)
