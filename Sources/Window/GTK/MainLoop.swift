internal import CPopcueGTK
package import PopcueBasics

/// GTK's thread.
package enum MainLoop {
  /// Any thread may call this.
  package static func run(after delay: Span = .zero, _ body: @escaping @MainActor () -> Void) {
    let data = Callback.retain { _ in
      body()
      return false
    }
    // Below drawing, so that a stream of replies cannot keep the window from it.
    g_timeout_add_full(
      G_PRIORITY_DEFAULT_IDLE, guint(delay.clampedMilliseconds), { Callback.run($0) }, data, { Callback.release($0) })
  }

  /// Calls `body` whenever the descriptor is readable, until it returns false.
  package static func watch(_ descriptor: Int32, _ body: @escaping @MainActor () -> Bool) {
    popcue_watch_input(
      descriptor, { _, _, data in Callback.run(data) }, Callback.retain { _ in body() }, { Callback.release($0) })
  }

  /// For the first request to end, as at logout. A second one ends the process.
  package static func onTermination(_ body: @escaping @MainActor () -> Void) {
    for signal in [SIGTERM, SIGINT, SIGHUP] {
      let data = Callback.retain { _ in
        body()
        return false
      }
      g_unix_signal_add_full(G_PRIORITY_DEFAULT, signal, { Callback.run($0) }, data, { Callback.release($0) })
    }
  }
}
