// swift-tools-version: 6.1
import PackageDescription

let package = Package(
  name: "Popcue",
  targets: [
    .target(name: "PopcueModel"),
  ]
)
