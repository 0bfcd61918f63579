import PopcueClient
import PopcueModel
import PopcueWire

/// A session whose completions and signals arrive on GTK's thread.
@MainActor final class ServiceLink {
  var connected: () -> Void = {}
  var changed: (HistoryEntry) -> Void = { _ in }
  /// What some app has pending, or is allowed, has changed.
  var updated: () -> Void = {}
  /// For calls that have no handler of their own.
  var failed: (Failure) -> Void = { _ in }

  private var session: Session?

  init() throws {
    session = try Session(rules: [Interface.changed.matchRule, Interface.updated.matchRule]) { [self] event in
      onMainLoop { [self] in
        guard case .signal(let message) = event else { return connected() }
        if let entry = Interface.changed.payload(of: message) { changed(entry) } else { updated() }
      }
    }
  }

  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, then done: (@MainActor (Result<Output, Failure>) -> Void)? = nil
  ) {
    session?.call(method, input) { [self] result in
      onMainLoop { [self] in
        if let done { done(result) } else if case .failure(let failure) = result { failed(failure) }
      }
    }
  }

  /// A failure is reported, and gives an empty list.
  func list<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, then done: @escaping @MainActor ([Item]) -> Void)
  {
    session?.list(method, query) { [self] result in
      onMainLoop { [self] in
        if case .failure(let failure) = result { failed(failure) }
        done((try? result.get()) ?? [])
      }
    }
  }
}
