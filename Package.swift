// swift-tools-version: 6.1
import PackageDescription

let package = Package(
  name: "Popcue",
  targets: [
    .target(name: "CPopcueSystem"),

    .target(name: "PopcueModel"),
    .target(name: "PopcueSystem", dependencies: ["PopcueModel", "CPopcueSystem"]),
    .target(name: "PopcueTime", dependencies: ["PopcueModel", "PopcueSystem"]),
    .target(name: "PopcueScheduler", dependencies: ["PopcueModel", "PopcueTime"]),
  ]
)
