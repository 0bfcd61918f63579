import PopcueBasics
import PopcueClient
import PopcueExtensions
import PopcueFiles
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel
import PopcueWire

/// A session whose completions and signals arrive on GTK's thread.
final class ServiceLink: ServiceAccess {
  /// These wait for a server, and one that is slow must hold up no page.
  private static let slowMethods = [
    Interface.subscribe.name, Interface.addCalendar.name, Interface.changeCalendar.name,
    Interface.refreshCalendars.name,
  ]

  /// For any signal, and for a service that has been reached anew.
  var onNews: () -> Void = {}
  var onHistory: (HistoryEntry) -> Void = { _ in }

  let setting: Conversation.Setting = .init(environment: Environment.all, data: DataFolder())

  private var session: Session?

  init() throws {
    let rules = [Interface.changed.matchRule, Interface.updated.matchRule]
    session = try Session(rules: rules) { [self] event in
      MainLoop.run { [self] in
        if case .signal(let message) = event { Interface.changed.payload(of: message).map(onHistory) }
        onNews()
      }
    }
  }

  func stopFollowing() {
    onNews = {}
    session?.stopFollowing()
  }

  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, then done: @escaping @MainActor (Result<Output, Failure>) -> Void
  ) {
    session?.call(method, input, waitsForUser: Self.slowMethods.contains(method.name)) { result in
      MainLoop.run { done(result) }
    }
  }

  nonisolated func post(_ body: @escaping @MainActor () -> Void) { MainLoop.run(body) }
  func after(_ delay: Span, _ body: @escaping @MainActor () -> Void) { MainLoop.run(after: delay, body) }
}
