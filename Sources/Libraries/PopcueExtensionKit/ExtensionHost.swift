import Foundation
internal import PopcueSystem

/// Turns a program into an extension. All that its `main.swift` does is:
///
/// ```swift
/// ExtensionHost.run(TodayViewController())
/// ```
public enum ExtensionHost {
  /// Popcue gives the last line of standard error as the reason.
  package static func orStop<T>(_ body: () throws -> T) -> T {
    do { return try body() } catch {
      printError("\(error)")
      _exit(1)
    }
  }
}
