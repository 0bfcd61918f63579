import PopcueBasics
import PopcueSystem

extension Launch {
  /// Opens a URL or a file in the user's chosen app.
  static func open(_ target: String) -> Failure? {
    Failure.catching { try Launch(opener(of: target)).start().whenEnded() }
  }
}
