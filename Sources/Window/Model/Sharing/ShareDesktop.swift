package import PopcueBasics
package import PopcueModel

/// An installed app.
package struct DesktopApp: Equatable, Sendable {
  package let id: String
  package let name: String
  package let icon: String
  package let program: String

  package init(id: String, name: String, icon: String, program: String) {
    self.id = id
    self.name = name
    self.icon = icon
    self.program = program
  }
}

/// What the share sheet asks of the desktop.
@MainActor package protocol ShareDesktop: AnyObject {
  /// `false` if the user backed out.
  typealias Done = @MainActor (Result<Bool, Failure>) -> Void

  func mediaType(ofFile path: String) -> String
  /// The default one first. A link's type is `x-scheme-handler/SCHEME`.
  func apps(opening type: String) -> [DesktopApp]
  func launch(_ app: DesktopApp, with addresses: [String]) throws
  func copy(_ items: [SharedItem], then done: @escaping Done)
  func print(_ items: [SharedItem], titled title: String, then done: @escaping Done)
  /// Asks for a file's path, or with no `name` for a folder's.
  func chooseDestination(named name: String?, then done: @escaping @MainActor (String?) -> Void)
  func present(_ prompt: TimePrompt)
}
