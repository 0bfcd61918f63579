// swift-tools-version: 6.1
import PackageDescription

// Each folder of Sources is a room, and docs/develop/architecture.md says which rooms it may import. `make lint` checks
// that, and that each target names exactly the modules that it imports: with one left out, a build misses changes to
// it.

/// A file can use only the modules that it imports itself.
let strictImports: SwiftSetting = .enableUpcomingFeature("MemberImportVisibility")

/// The tests spend most of their time in these modules' loops. Only `make` asks for this, since a package with such a
/// flag cannot be used as a versioned dependency.
let optimizedForTests: Set<String> =
  Context.environment["POPCUE_TESTS"] == "1" ? ["PopcueBasics", "PopcueTime", "PopcuePhrases"] : []

func path(_ folder: String) -> String { folder.hasPrefix("Tests/") ? folder : "Sources/" + folder }

func cLibrary(_ name: String, in folder: String, pkgConfig: String, apt: String) -> Target {
  .systemLibrary(name: name, path: path(folder), pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func library(
  _ name: String, in folder: String, uses modules: [Target.Dependency] = [], besides others: [Target.Dependency] = []
) -> Target {
  let settings = [strictImports] + (optimizedForTests.contains(name) ? [.unsafeFlags(["-O"])] : [])
  return .target(name: name, dependencies: modules + others, path: path(folder), swiftSettings: settings)
}

func program(
  _ name: String, in folder: String, uses modules: [Target.Dependency], excluding files: [String] = [],
  resources: [Resource] = [], mode: SwiftLanguageMode = .v6
) -> Target {
  .executableTarget(
    name: name, dependencies: modules, path: path(folder), exclude: files, resources: resources,
    swiftSettings: [strictImports, .swiftLanguageMode(mode)])
}

func tests(_ name: String, in folder: String, uses modules: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: modules, path: folder, swiftSettings: [strictImports])
}

let c: [Target] = [
  cLibrary("CPopcueDBus", in: "C/DBus", pkgConfig: "dbus-1", apt: "libdbus-1-dev"),
  cLibrary("CPopcueGLib", in: "C/GLib", pkgConfig: "glib-2.0", apt: "libglib2.0-dev"),
  // GIO's own flags include -pthread, which SwiftPM would warn of in the build of every package that uses this one.
  cLibrary("CPopcueGIO", in: "C/GIO", pkgConfig: "gobject-2.0", apt: "libglib2.0-dev"),
  cLibrary("CPopcueSQLite", in: "C/SQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
  .systemLibrary(name: "CPopcueResolv", path: "Sources/C/Resolv"),
  .target(name: "CPopcueSystem", path: "Sources/C/System"),
]

let base: [Target] = [
  library("PopcueBasics", in: "Base/Basics", uses: ["CPopcueSystem"]),
  library("PopcueSystem", in: "Base/System", uses: ["CPopcueSystem", "PopcueBasics"]),
  library("PopcueBus", in: "Base/Bus", uses: ["CPopcueDBus", "PopcueBasics", "PopcueSystem"]),
]

let shared: [Target] = [
  library("PopcueModel", in: "Shared/Model", uses: ["PopcueBasics"]),
  library("PopcueTime", in: "Shared/Time", uses: ["CPopcueSystem", "PopcueBasics", "PopcueModel", "PopcueSystem"]),
  library("PopcuePhrases", in: "Shared/Phrases", uses: ["PopcueBasics", "PopcueModel", "PopcueSystem", "PopcueTime"]),
  library("PopcueWire", in: "Shared/Wire", uses: ["PopcueBasics", "PopcueBus", "PopcueModel", "PopcueSystem"]),
  library("PopcueFiles", in: "Shared/Files", uses: ["PopcueBasics", "PopcueModel", "PopcueSystem"]),
  library("PopcueRemote", in: "Shared/Remote", uses: ["PopcueBasics", "PopcueModel"]),
  library(
    "PopcueCalendars", in: "Shared/Calendars",
    uses: ["PopcueBasics", "PopcueBus", "PopcueModel", "PopcueSystem", "PopcueTime"]),
  library("PopcueApps", in: "Shared/Apps", uses: ["CPopcueGLib", "PopcueBasics", "PopcueModel", "PopcueSystem"]),
  library(
    "PopcueExtensions", in: "Shared/Extensions", uses: ["PopcueBasics", "PopcueFiles", "PopcueModel", "PopcueSystem"]),
]

let service: [Target] = [
  library(
    "PopcueStore", in: "Service/Store",
    uses: ["CPopcueGLib", "CPopcueSQLite", "PopcueBasics", "PopcueModel", "PopcueSystem"]),
  library(
    "PopcueScheduler", in: "Service/Scheduler",
    uses: ["PopcueBasics", "PopcueCalendars", "PopcueModel", "PopcueRemote", "PopcueStore", "PopcueTime"]),
  library(
    "PopcueDispatcher", in: "Service/Dispatcher",
    uses: [
      "PopcueBasics", "PopcueCalendars", "PopcueModel", "PopcueRemote", "PopcueScheduler", "PopcueStore",
      "PopcueSystem",
      "PopcueTime", "PopcueWire",
    ]),
  library(
    "PopcueDesktop", in: "Service/Desktop",
    uses: [
      "CPopcueGLib", "CPopcueSystem", "PopcueApps", "PopcueBasics", "PopcueBus", "PopcueFiles", "PopcueModel",
      "PopcueSystem",
    ]),
  library(
    "PopcueService", in: "Service/Service",
    uses: [
      "PopcueApps", "PopcueBasics", "PopcueBus", "PopcueCalendars", "PopcueDesktop", "PopcueDispatcher",
      "PopcueExtensions", "PopcueFiles",
      "PopcueModel", "PopcueRemote", "PopcueScheduler", "PopcueStore", "PopcueSystem", "PopcueTime", "PopcueWire",
    ]),
  program(
    "popcued", in: "Service/popcued",
    uses: ["PopcueBasics", "PopcueFiles", "PopcueModel", "PopcuePhrases", "PopcueService", "PopcueSystem"]),
  program("popcue-launch", in: "Service/popcue-launch", uses: ["CPopcueGIO", "PopcueBasics", "PopcueSystem"]),
]

let web: [Target] = [
  cLibrary("CPopcueCurl", in: "C/Curl", pkgConfig: "libcurl", apt: "libcurl4-openssl-dev"),
  library("PopcueWeb", in: "Shared/Web", uses: ["CPopcueCurl", "PopcueBasics", "PopcueModel"]),
]

let push: [Target] = [
  cLibrary("CPopcueCrypto", in: "C/Crypto", pkgConfig: "libcrypto", apt: "libssl-dev"),
  cLibrary("CPopcueCMark", in: "C/CMark", pkgConfig: "libcmark", apt: "libcmark-dev"),
  cLibrary("CPopcueQREncode", in: "C/QREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
  library(
    "PopcueTransport", in: "Push/Transport",
    uses: [
      "CPopcueCMark", "CPopcueCrypto", "CPopcueQREncode", "PopcueBasics", "PopcueModel", "PopcueRemote", "PopcueSystem",
      "PopcueWeb",
    ]),
  program(
    "popcue-push", in: "Push/popcue-push", uses: ["PopcueBasics", "PopcueModel", "PopcueSystem", "PopcueTransport"]),
  tests(
    "PushTests", in: "Tests/PushTests",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueTestSupport", "PopcueTransport",
    ]),
]

let calendar: [Target] = [
  cLibrary("CPopcueICal", in: "C/ICal", pkgConfig: "libical", apt: "libical-dev"),
  cLibrary("CPopcueExpat", in: "C/Expat", pkgConfig: "expat", apt: "libexpat1-dev"),
  library(
    "PopcueICalendar", in: "Calendar/ICalendar",
    uses: ["CPopcueICal", "PopcueBasics", "PopcueModel", "PopcueSystem", "PopcueTime"]),
  library(
    "PopcueSources", in: "Calendar/Sources",
    uses: [
      "CPopcueExpat", "PopcueApps", "PopcueBasics", "PopcueBus", "PopcueCalendars", "PopcueICalendar", "PopcueModel",
      "PopcueSystem", "PopcueTime", "PopcueWeb",
    ]),
  program(
    "popcue-calendar", in: "Calendar/popcue-calendar",
    uses: ["PopcueBasics", "PopcueCalendars", "PopcueModel", "PopcueSources", "PopcueSystem"]),
  tests(
    "CalendarTests", in: "Tests/CalendarTests",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueCalendars", "PopcueICalendar", "PopcueModel", "PopcueSources", "PopcueSystem",
      "PopcueTestSupport", "PopcueTime", "PopcueWire",
    ]),
]

let client: [Target] = [
  library(
    "PopcueClient", in: "Client/Client",
    uses: ["PopcueBasics", "PopcueBus", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueWire"]),
  library(
    "PopcueRequests", in: "Client/Requests",
    uses: [
      "CPopcueResolv", "PopcueBasics", "PopcueCalendars", "PopcueClient", "PopcueFiles", "PopcueModel", "PopcuePhrases",
      "PopcueSystem",
      "PopcueTime", "PopcueWire",
    ]),
]

let command: Target = program(
  "popcue", in: "Command",
  uses: [
    "CPopcueSystem", "PopcueBasics", "PopcueCalendars", "PopcueClient", "PopcueExtensions", "PopcueFiles",
    "PopcueModel", "PopcuePhrases",
    "PopcueRequests", "PopcueSystem", "PopcueTime", "PopcueWire",
  ])

let windowModel: Target = library(
  "PopcueWindowModel", in: "Window/Model",
  uses: [
    "PopcueBasics", "PopcueCalendars", "PopcueExtensions", "PopcueFiles", "PopcueModel", "PopcuePhrases",
    "PopcueRequests", "PopcueSystem", "PopcueTime", "PopcueWire",
  ])

let window: [Target] = [
  cLibrary("CPopcueGTK", in: "C/GTK", pkgConfig: "libadwaita-1", apt: "libadwaita-1-dev"),
  cLibrary("CPopcueGTKPrint", in: "C/GTKPrint", pkgConfig: "gtk4-unix-print", apt: "libgtk-4-dev"),
  // The second system library only gives the compiler the path of a header that the first includes.
  library(
    "PopcueGTK", in: "Window/GTK", uses: ["CPopcueGTK", "PopcueBasics", "PopcueModel", "PopcueSystem"],
    besides: ["CPopcueGTKPrint"]),
  program(
    "popcue-window", in: "Window/popcue-window",
    uses: [
      "PopcueBasics", "PopcueClient", "PopcueExtensions", "PopcueFiles", "PopcueGTK", "PopcueModel", "PopcueRequests",
      "PopcueSystem", "PopcueTime", "PopcueWindowModel", "PopcueWire",
    ],
    // The layouts are in the program itself, so that it runs from wherever it is put. A GResource would need a build
    // step beside SwiftPM.
    resources: [
      "alert.ui", "app.ui", "calendar.ui", "calendar-form.ui", "center.ui", "day.ui", "editor.ui", "holiday.ui",
      "lengths.ui", "notice.ui",
      "preview.ui", "prompt.ui", "row.ui",
      "server.ui", "settings.ui", "share.ui", "shortcuts.ui", "style.css", "source.ui", "subscription.ui",
    ].map { .embedInCode("Layouts/" + $0) }),
]

let libraries: [Target] = [
  // The libraries share the app's identity, its session and the main queue through this module.
  library(
    "PopcueRuntime", in: "Libraries/PopcueRuntime",
    uses: [
      "CPopcueGLib", "PopcueApps", "PopcueBasics", "PopcueClient", "PopcueFiles", "PopcueModel", "PopcueSystem",
      "PopcueWire",
    ]),
  library(
    "PopcueItems", in: "Libraries/PopcueItems",
    uses: ["PopcueBasics", "PopcueFiles", "PopcueModel", "PopcueRuntime", "PopcueSystem"]),
  library(
    "UserNotifications", in: "Libraries/UserNotifications",
    uses: [
      "PopcueBasics", "PopcueClient", "PopcueFiles", "PopcueModel", "PopcueRuntime", "PopcueSystem", "PopcueTime",
      "PopcueWire",
    ],
    besides: [.target(name: "PopcueService", condition: .when(traits: ["EmbeddedService"]))]),
  library(
    "UserNotificationsUI", in: "Libraries/UserNotificationsUI",
    uses: ["PopcueBasics", "PopcueExtensionKit", "PopcueModel", "PopcueSystem", "UserNotifications"]),
  library(
    "PopcueKit", in: "Libraries/PopcueKit",
    uses: [
      "CPopcueGLib", "PopcueApps", "PopcueBasics", "PopcueClient", "PopcueFiles", "PopcueItems", "PopcueModel",
      "PopcueRuntime", "PopcueSystem",
    ]),
  library("PopcueAppleNames", in: "Libraries/PopcueAppleNames", uses: ["PopcueKit"]),
  library(
    "PopcueExtensionKit", in: "Libraries/PopcueExtensionKit",
    uses: ["PopcueBasics", "PopcueExtensions", "PopcueItems", "PopcueModel", "PopcueRuntime", "PopcueSystem"]),
  // This module is apart because it alone brings `URLSession`, and with it libcurl.
  library(
    "PopcueExtensionHost", in: "Libraries/PopcueExtensionHost",
    uses: ["PopcueBasics", "PopcueExtensionKit", "PopcueExtensions", "PopcueItems", "PopcueModel", "UserNotifications"]),
  library(
    "PopcueTesting", in: "Libraries/PopcueTesting",
    uses: [
      "PopcueBasics", "PopcueClient", "PopcueDispatcher", "PopcueFiles", "PopcueModel", "PopcueScheduler",
      "PopcueStore", "PopcueSystem", "PopcueTime", "PopcueWire", "UserNotifications",
    ]),
]

let examples: [Target] = [
  program(
    "popcue-example-chat", in: "Examples/Chat", uses: ["UserNotifications"],
    excluding: ["popcue-example-chat.desktop", "send.py"]),
  // Existing service extensions are written in Swift 5 mode.
  program(
    "popcue-example-chat-service", in: "Examples/ChatService", uses: ["PopcueExtensionHost", "UserNotifications"],
    excluding: ["popcue-example-chat.extension"], mode: .v5),
  program(
    "popcue-example-chat-share", in: "Examples/ChatShare", uses: ["PopcueExtensionKit"],
    excluding: ["popcue-example-chat-share.extension"]),
  program(
    "popcue-example-coffee", in: "Examples/Coffee", uses: ["UserNotifications"],
    excluding: ["popcue-example-coffee.desktop"], resources: [.copy("cup.png"), .copy("chime.wav")]),
  program(
    "popcue-example-coffee-content", in: "Examples/CoffeeContent", uses: ["UserNotificationsUI"],
    excluding: ["popcue-example-coffee.extension"]),
  program(
    "popcue-example-shopping", in: "Examples/Shopping", uses: ["PopcueExampleShoppingList", "UserNotifications"],
    excluding: ["popcue-example-shopping.desktop"]),
  library("PopcueExampleShoppingList", in: "Examples/ShoppingList", uses: ["PopcueExtensionKit"]),
  program(
    "popcue-example-shopping-widget", in: "Examples/ShoppingWidget",
    uses: ["PopcueExampleShoppingList", "PopcueExtensionKit"], excluding: ["popcue-example-shopping.extension"]),
  program(
    "popcue-example-timer", in: "Examples/Timer", uses: ["UserNotifications"],
    excluding: ["popcue-example-timer.desktop"]),
]

let testing: [Target] = [
  library(
    "PopcueTestSupport", in: "Tests/Support",
    uses: ["PopcueBasics", "PopcueBus", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueTime", "PopcueWire"]),
  tests(
    "UnitTests", in: "Tests/UnitTests",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueCalendars", "PopcueDesktop", "PopcueExtensions", "PopcueModel",
      "PopcuePhrases", "PopcueRemote",
      "PopcueRequests", "PopcueScheduler", "PopcueStore", "PopcueSystem", "PopcueTestSupport", "PopcueTime",
      "PopcueWindowModel", "popcue",
    ]),
  tests(
    "ProgramTests", in: "Tests/ProgramTests",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueExtensions", "PopcueFiles", "PopcueModel", "PopcueRequests", "PopcueSystem",
      "PopcueTestSupport", "PopcueTime", "PopcueWindowModel", "PopcueWire",
    ]),
  tests(
    "LibraryTests", in: "Tests/LibraryTests",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueExtensionKit", "PopcueFiles", "PopcueKit", "PopcueModel", "PopcueSystem",
      "PopcueTestSupport", "PopcueTesting", "PopcueWire", "UserNotifications", "UserNotificationsUI",
      "popcue-example-timer",
    ]),
  tests(
    "DesktopTests", in: "Tests/DesktopTests",
    uses: ["PopcueBasics", "PopcueBus", "PopcueFiles", "PopcueModel", "PopcueSystem", "PopcueTestSupport"]),
  tests(
    "ManualTests", in: "Tests/ManualTests",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueDesktop", "PopcueExtensions", "PopcueModel", "PopcueRequests", "PopcueSystem",
      "PopcueTestSupport", "PopcueTime", "PopcueWire", "popcue",
    ]),
  program(
    "benchmarks", in: "Tests/Benchmarks",
    uses: [
      "PopcueBasics", "PopcueBus", "PopcueFiles", "PopcueModel", "PopcueStore", "PopcueSystem", "PopcueTestSupport",
      "PopcueTime", "PopcueWire",
    ]),
  program(
    "probe", in: "Tests/Fixtures/Probe", uses: ["CPopcueGLib", "PopcueKit", "PopcueSystem", "UserNotifications"]),
  program("service-probe", in: "Tests/Fixtures/ServiceProbe", uses: ["PopcueExtensionHost"]),
  program("card-probe", in: "Tests/Fixtures/CardProbe", uses: ["UserNotificationsUI"]),
  program("delegates6", in: "Tests/Fixtures/Delegates6", uses: ["UserNotifications"]),
  program("delegates5", in: "Tests/Fixtures/Delegates5", uses: ["UserNotifications"], mode: .v5),
]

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
  targets: [c, base, shared, service, client, [command, windowModel], libraries, examples, testing].flatMap { $0 }
)

// `swift test` builds every program, so those that need GTK, libcurl or libical are here only when make asks.
if Context.environment["POPCUE_WINDOW"] == "1" { package.targets += window }
let hasPush = Context.environment["POPCUE_PUSH"] == "1"
let hasCalendar = Context.environment["POPCUE_CALENDAR"] == "1"
package.targets += (hasPush || hasCalendar ? web : []) + (hasPush ? push : []) + (hasCalendar ? calendar : [])
