// swift-tools-version: 6.1
import PackageDescription

func example(
  _ folder: String, using modules: [Target.Dependency] = [], resources: [Resource] = [], scripts: [String] = []
) -> Target {
  let name = "popcue-example-\(folder.lowercased())"
  return .executableTarget(
    name: name, dependencies: ["UserNotifications"] + modules, path: "Sources/Examples/\(folder)",
    exclude: ["\(name).desktop"] + scripts,
    resources: resources)
}

func exampleExtension(_ app: String, _ point: String, using modules: [Target.Dependency], manifest: String) -> Target {
  .executableTarget(
    name: "popcue-example-\(app.lowercased())-\(point.lowercased())", dependencies: modules,
    path: "Sources/Examples/\(app)\(point)", exclude: ["popcue-example-\(manifest).extension"])
}

// Each target names every module that it imports. With one left out, an incremental build misses changes to it.
let package = Package(
  name: "Popcue",
  products: [
    .library(name: "UserNotifications", targets: ["UserNotifications"]),
    .library(name: "PopcueTesting", targets: ["PopcueTesting"]),
    .library(name: "PopcueKit", targets: ["PopcueKit"]),
    .library(name: "PopcueAppleNames", targets: ["PopcueAppleNames"]),
    .library(name: "PopcueExtensionHost", targets: ["PopcueExtensionHost"]),
    .library(name: "PopcueExtensionKit", targets: ["PopcueExtensionKit"]),
    .library(name: "UserNotificationsUI", targets: ["UserNotificationsUI"]),
    .executable(name: "popcue", targets: ["popcue"]),
    .executable(name: "popcued", targets: ["popcued"]),
    .executable(name: "popcue-launch", targets: ["popcue-launch"]),
  ],
  traits: [
    .default(enabledTraits: ["EmbeddedService"]),
    .trait(name: "EmbeddedService", description: "Runs the service inside an app where Popcue is not installed."),
  ],
  targets: [
    .systemLibrary(
      name: "CPopcueDBus", path: "Sources/C/DBus", pkgConfig: "dbus-1", providers: [.apt(["libdbus-1-dev"])]),
    .systemLibrary(
      name: "CPopcueGLib", path: "Sources/C/GLib", pkgConfig: "glib-2.0", providers: [.apt(["libglib2.0-dev"])]),
    // GIO's own flags include -pthread, which SwiftPM would warn of in the build of every package that uses this one.
    .systemLibrary(
      name: "CPopcueGIO", path: "Sources/C/GIO", pkgConfig: "gobject-2.0", providers: [.apt(["libglib2.0-dev"])]),
    .systemLibrary(
      name: "CPopcueSQLite", path: "Sources/C/SQLite", pkgConfig: "sqlite3", providers: [.apt(["libsqlite3-dev"])]),
    .target(name: "CPopcueSystem", path: "Sources/C/System"),

    .target(name: "PopcueModel", path: "Sources/Shared/Model"),
    .target(name: "PopcueSystem", dependencies: ["CPopcueSystem", "PopcueModel"], path: "Sources/Base/System"),
    .target(name: "PopcueTime", dependencies: ["PopcueModel", "PopcueSystem"], path: "Sources/Shared/Time"),
    .target(name: "PopcueFiles", dependencies: ["PopcueModel", "PopcueSystem"], path: "Sources/Shared/Files"),
    .target(
      name: "PopcueStrings", dependencies: ["CPopcueGLib", "PopcueModel", "PopcueSystem"], path: "Sources/Shared/Apps"),
    .target(name: "PopcuePopup", dependencies: ["PopcueModel"], path: "Sources/Shared/Popup"),
    .target(name: "PopcueRemote", dependencies: ["PopcueModel"], path: "Sources/Shared/Remote"),
    .target(
      name: "PopcueScheduler", dependencies: ["PopcueModel", "PopcuePopup", "PopcueRemote", "PopcueTime"],
      path: "Sources/Service/Scheduler"),
    .target(name: "PopcueBus", dependencies: ["CPopcueDBus", "PopcueModel", "PopcueSystem"], path: "Sources/Base/Bus"),
    .target(
      name: "PopcueWire", dependencies: ["PopcueBus", "PopcueModel", "PopcueSystem"], path: "Sources/Shared/Wire"),
    .target(
      name: "PopcueStore", dependencies: ["CPopcueSQLite", "PopcueModel", "PopcueSystem"], path: "Sources/Service/Store"
    ),
    .target(
      name: "PopcueDesktop",
      dependencies: [
        "CPopcueGLib", "CPopcueSystem", "PopcueBus", "PopcueFiles", "PopcueModel", "PopcuePopup", "PopcueStrings",
        "PopcueSystem",
      ], path: "Sources/Service/Desktop"),
    .target(
      name: "PopcueExtensions", dependencies: ["PopcueFiles", "PopcueModel", "PopcueSystem"],
      path: "Sources/Shared/Extensions"),
    .target(
      name: "PopcueCards", dependencies: ["PopcueExtensions", "PopcueFiles", "PopcueModel", "PopcueSystem"],
      path: "Sources/Shared/Cards"),
    .target(
      name: "PopcueService",
      dependencies: [
        "PopcueBus", "PopcueDesktop", "PopcueExtensions", "PopcueFiles", "PopcueModel", "PopcuePopup", "PopcueRemote",
        "PopcueScheduler", "PopcueStore", "PopcueSystem", "PopcueTime", "PopcueWire",
      ], path: "Sources/Service/Service"),
    .target(
      name: "PopcueClient", dependencies: ["PopcueBus", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueWire"],
      path: "Sources/Client/Client"),
    .target(
      name: "PopcueRuntime",
      dependencies: [
        "CPopcueGLib", "PopcueBus", "PopcueClient", "PopcueFiles", "PopcueModel", "PopcueStrings", "PopcueSystem",
        "PopcueWire",
      ], path: "Sources/Libraries/PopcueRuntime"),
    .target(
      name: "UserNotifications",
      dependencies: [
        "PopcueClient", "PopcueFiles", "PopcueModel", "PopcueRuntime", "PopcueSystem", "PopcueTime", "PopcueWire",
        .target(name: "PopcueService", condition: .when(traits: ["EmbeddedService"])),
      ], path: "Sources/Libraries/UserNotifications"),
    .target(
      name: "PopcueTesting",
      dependencies: [
        "PopcueClient", "PopcueFiles", "PopcueModel", "PopcuePopup", "PopcueRuntime", "PopcueScheduler", "PopcueStore",
        "PopcueSystem", "PopcueTime", "PopcueWire", "UserNotifications",
      ], path: "Sources/Libraries/PopcueTesting"),
    .target(
      name: "PopcueExtensionHost",
      dependencies: ["PopcueExtensionKit", "PopcueExtensions", "PopcueItems", "PopcueModel", "UserNotifications"],
      path: "Sources/Libraries/PopcueExtensionHost"),
    .target(
      name: "PopcueItems", dependencies: ["PopcueFiles", "PopcueModel", "PopcueRuntime", "PopcueSystem"],
      path: "Sources/Libraries/PopcueItems"),
    .target(
      name: "PopcueExtensionKit",
      dependencies: ["PopcueCards", "PopcueExtensions", "PopcueItems", "PopcueModel", "PopcueRuntime", "PopcueSystem"],
      path: "Sources/Libraries/PopcueExtensionKit"),
    .target(
      name: "UserNotificationsUI",
      dependencies: ["PopcueExtensionKit", "PopcueModel", "PopcueSystem", "UserNotifications"],
      path: "Sources/Libraries/UserNotificationsUI"),
    .target(
      name: "PopcueKit",
      dependencies: [
        "CPopcueGLib", "PopcueClient", "PopcueDesktop", "PopcueFiles", "PopcueItems", "PopcueModel", "PopcueRuntime",
        "PopcueSystem",
      ], path: "Sources/Libraries/PopcueKit"),
    .target(name: "PopcueAppleNames", dependencies: ["PopcueKit"], path: "Sources/Libraries/PopcueAppleNames"),
    .target(
      name: "PopcueRequests",
      dependencies: ["PopcueClient", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueTime", "PopcueWire"],
      path: "Sources/Client/Requests"),
    .target(
      name: "PopcueWindowModel",
      dependencies: [
        "CPopcueGLib", "PopcueCards", "PopcueFiles", "PopcueModel", "PopcueRequests", "PopcueSystem", "PopcueTime",
        "PopcueWire",
      ], path: "Sources/Window/Model"),
    .executableTarget(
      name: "popcue",
      dependencies: [
        "CPopcueSystem", "PopcueCards", "PopcueClient", "PopcueExtensions", "PopcueFiles", "PopcueModel",
        "PopcueRequests",
        "PopcueSystem", "PopcueTime",
        "PopcueWire",
      ], path: "Sources/Command"),
    .executableTarget(
      name: "popcued", dependencies: ["PopcueFiles", "PopcueModel", "PopcueService", "PopcueSystem", "PopcueTime"],
      path: "Sources/Service/popcued"),
    .executableTarget(
      name: "popcue-launch", dependencies: ["CPopcueGIO", "PopcueModel", "PopcueSystem"],
      path: "Sources/Service/popcue-launch"),

    example("Chat", scripts: ["send.py"]),
    // In the language mode that existing extensions are written in.
    .executableTarget(
      name: "popcue-example-chat-service", dependencies: ["PopcueExtensionHost", "UserNotifications"],
      path: "Sources/Examples/ChatService", exclude: ["popcue-example-chat.extension"],
      swiftSettings: [.swiftLanguageMode(.v5)]),
    exampleExtension("Chat", "Share", using: ["PopcueExtensionKit"], manifest: "chat-share"),
    example("Coffee", resources: [.copy("cup.png"), .copy("chime.wav")]),
    exampleExtension("Coffee", "Content", using: ["PopcueExtensionKit", "UserNotificationsUI"], manifest: "coffee"),
    example("Shopping", using: ["PopcueExampleShoppingList"]),
    .target(
      name: "PopcueExampleShoppingList", dependencies: ["PopcueExtensionKit"], path: "Sources/Examples/ShoppingList"),
    exampleExtension(
      "Shopping", "Widget", using: ["PopcueExampleShoppingList", "PopcueExtensionKit"], manifest: "shopping"),
    example("Timer"),

    .executableTarget(
      name: "probe", dependencies: ["CPopcueGLib", "PopcueKit", "PopcueSystem", "UserNotifications"],
      path: "Tests/Fixtures/Probe"),
    .executableTarget(
      name: "service-probe", dependencies: ["PopcueExtensionHost", "UserNotifications"],
      path: "Tests/Fixtures/ServiceProbe"),
    .executableTarget(
      name: "card-probe", dependencies: ["PopcueExtensionKit", "UserNotificationsUI"], path: "Tests/Fixtures/CardProbe"),
    .executableTarget(name: "delegates6", dependencies: ["UserNotifications"], path: "Tests/Fixtures/Delegates6"),
    .executableTarget(
      name: "delegates5", dependencies: ["UserNotifications"], path: "Tests/Fixtures/Delegates5",
      swiftSettings: [.swiftLanguageMode(.v5)]),
    .target(
      name: "PopcueTestSupport",
      dependencies: ["PopcueBus", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueWire"],
      path: "Tests/Support"),
    .testTarget(
      name: "UnitTests",
      dependencies: [
        "PopcueCards", "PopcueDesktop", "PopcueExtensions", "PopcueModel", "PopcuePopup", "PopcueRemote",
        "PopcueRequests",
        "PopcueScheduler", "PopcueStore", "PopcueSystem", "PopcueTestSupport", "PopcueTime", "PopcueWindowModel",
        "popcue",
      ]),
    .executableTarget(
      name: "benchmarks",
      dependencies: [
        "PopcueBus", "PopcueFiles", "PopcueModel", "PopcueStore", "PopcueSystem", "PopcueTestSupport", "PopcueWire",
      ],
      path: "Tests/Benchmarks"),
    .testTarget(
      name: "LibraryTests",
      dependencies: [
        "PopcueBus", "PopcueExtensionKit", "PopcueFiles", "PopcueKit", "PopcueModel", "PopcueSystem",
        "PopcueTestSupport", "PopcueTesting", "PopcueWire", "UserNotifications", "UserNotificationsUI",
        "popcue-example-timer",
      ]),
    .testTarget(name: "DesktopTests", dependencies: ["PopcueBus", "PopcueModel", "PopcueSystem", "PopcueTestSupport"]),
    .testTarget(
      name: "ProgramTests",
      dependencies: [
        "PopcueBus", "PopcueCards", "PopcueFiles", "PopcueModel", "PopcueRequests", "PopcueSystem", "PopcueTestSupport",
        "PopcueTime",
        "PopcueWindowModel", "PopcueWire",
      ]),
  ]
)

// `swift test` builds every program, so the one that needs GTK is here only on request. Make asks where GTK is installed.
if Context.environment["POPCUE_WINDOW"] == "1" {
  package.targets += [
    .systemLibrary(
      name: "CPopcueGTK", path: "Sources/C/GTK", pkgConfig: "libadwaita-1", providers: [.apt(["libadwaita-1-dev"])]),
    .systemLibrary(
      name: "CPopcueGTKPrint", path: "Sources/C/GTKPrint", pkgConfig: "gtk4-unix-print",
      providers: [.apt(["libgtk-4-dev"])]),
    .target(
      name: "PopcueGTK", dependencies: ["CPopcueGTK", "CPopcueGTKPrint", "PopcueModel", "PopcueSystem"],
      path: "Sources/Window/GTK"),
    .executableTarget(
      name: "popcue-window",
      dependencies: [
        "PopcueCards", "PopcueClient", "PopcueFiles", "PopcueGTK", "PopcueModel", "PopcueRequests", "PopcueSystem",
        "PopcueTime", "PopcueWindowModel",
        "PopcueWire",
      ], path: "Sources/Window/popcue-window",
      // In the program itself, so that it runs from wherever it is put.
      resources: [
        "alert.ui", "app.ui", "center.ui", "editor.ui", "lengths.ui", "notice.ui", "preview.ui", "prompt.ui", "row.ui",
        "settings.ui", "share.ui",
        "shortcuts.ui", "style.css",
        "subscription.ui",
      ].map { .embedInCode("Layouts/" + $0) }),
  ]
}

// The same for the program that needs libcurl.
if Context.environment["POPCUE_PUSH"] == "1" {
  package.targets += [
    .systemLibrary(
      name: "CPopcueCurl", path: "Sources/C/Curl", pkgConfig: "libcurl", providers: [.apt(["libcurl4-openssl-dev"])]),
    .systemLibrary(
      name: "CPopcueCrypto", path: "Sources/C/Crypto", pkgConfig: "libcrypto", providers: [.apt(["libssl-dev"])]),
    .systemLibrary(
      name: "CPopcueCMark", path: "Sources/C/CMark", pkgConfig: "libcmark", providers: [.apt(["libcmark-dev"])]),
    .target(
      name: "PopcueTransport",
      dependencies: ["CPopcueCMark", "CPopcueCrypto", "CPopcueCurl", "PopcueModel", "PopcueRemote", "PopcueSystem"],
      path: "Sources/Push/Transport"),
    .executableTarget(
      name: "popcue-push", dependencies: ["PopcueModel", "PopcueSystem", "PopcueTransport"],
      path: "Sources/Push/popcue-push"),
    .testTarget(
      name: "PushTests", dependencies: ["PopcueModel", "PopcueSystem", "PopcueTestSupport", "PopcueTransport"]),
  ]
}
