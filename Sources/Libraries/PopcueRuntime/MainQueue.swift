internal import CPopcueGLib
import Foundation
internal import PopcueBasics
internal import Synchronization

/// The queue on which an app's handlers are called.
package enum MainQueue {
  private static let patience: DispatchTimeInterval = .seconds(3)
  private static let wasReached = Atomic(false)
  private static let isWatched = Atomic(false)
  private static let isAttached = Atomic(false)

  /// Runs `body` there, and warns once if nothing serves the queue.
  package static func call(_ body: @escaping @MainActor () -> Void) {
    DispatchQueue.main.async { [clock = AppClock.current] in
      wasReached.store(true, ordering: .relaxed)
      clock.apply { MainActor.assumeIsolated(body) }
    }
    guard !isWatched.exchange(true, ordering: .relaxed) else { return }
    DispatchQueue.global().asyncAfter(deadline: .now() + patience) {
      guard !wasReached.load(ordering: .relaxed) else { return }
      warn(
        tr(
          """
          a handler cannot be called, because the main thread does not serve the main queue. Use dispatchMain(), \
          RunLoop.main.run() or await; in a GLib or GTK app, call PopcueApp.current.serveMainQueueFromGLib() \
          and run the loop from a synchronous main.
          """))
    }
  }

  /// These are the hooks by which Foundation's run loop serves the queue, so nothing polls.
  static func attachToGLib() {
    guard !isAttached.exchange(true, ordering: .relaxed) else { return }
    let drain: GUnixFDSourceFunc = { descriptor, _, _ in
      var count: UInt64 = 0
      _ = read(descriptor, &count, MemoryLayout<UInt64>.size)
      _dispatch_main_queue_callback_4CF(nil)
      return 1
    }
    let source = popcue_descriptor_source(_dispatch_get_main_queue_handle_4CF(), 0, drain, nil, nil)
    g_source_attach(source, nil)
    g_source_unref(source)
  }
}
