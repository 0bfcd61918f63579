internal import CPopcueGLib
package import PopcueBasics
package import PopcueBus
internal import PopcueSystem

/// A GLib loop with a context of its own, so that it can share a process with an app's loop.
package final class EventLoop {
  private let context: OpaquePointer = g_main_context_new()
  private let mailbox: Mailbox<Completion>
  private var mailboxSource: Source?
  private var connections: [Attachment] = []
  private var isRunning = false

  /// Runs after every batch of events, before the loop sleeps. It returns true if it has more to do, and the loop then
  /// checks for events without sleeping.
  package var beforeSleeping: () -> Bool = { false }

  package init() throws {
    mailbox = try Mailbox()
    mailboxSource = watch(mailbox.descriptor) { [mailbox] in
      for completion in mailbox.takeAll() { completion.body() }
    }
  }

  deinit {
    g_main_context_unref(context)
  }

  package func run() {
    g_main_context_push_thread_default(context)
    defer { g_main_context_pop_thread_default(context) }
    isRunning = true
    while true {
      let hasMore = beforeSleeping()
      guard isRunning else { return }
      connections.removeAll { !$0.connection.isConnected }
      for attachment in connections { attachment.prepare(in: self) }
      g_main_context_iteration(context, hasMore ? 0 : 1)
    }
  }

  package func stop() {
    isRunning = false
  }

  /// Calls `handler` whenever the descriptor is ready, until the returned source is released.
  package func watch(_ descriptor: Int32, forWriting: Bool = false, _ handler: @escaping () -> Void) -> Source {
    let callback: GUnixFDSourceFunc = { _, _, data in Handler.run(data, again: true) }
    let source = popcue_descriptor_source(
      descriptor, forWriting ? 1 : 0, callback, Handler.retain(handler), Handler.release)
    return Source(source, in: context)
  }

  /// Calls `handler` once after `delay`, unless the returned source is released first.
  package func after(_ delay: Span, _ handler: @escaping () -> Void) -> Source {
    let source = g_timeout_source_new(guint(delay.clampedMilliseconds))
    g_source_set_callback(source, { Handler.run($0, again: false) }, Handler.retain(handler), Handler.release)
    return Source(source, in: context)
  }

  /// Pumps the connection from now until it is lost.
  package func attach(_ connection: Connection) {
    connections.append(Attachment(connection, in: self))
  }

  /// Wraps a handler so that any thread may call it, once. The handler then runs on the loop's thread.
  package func callback<T: Sendable>(_ handler: @escaping (T) -> Void) -> @Sendable (T) -> Void {
    let relay = Relay(handler)
    return { [mailbox] value in mailbox.post(Completion { relay.take()?(value) }) }
  }

  /// An event source, which fires until it is released.
  package final class Source {
    private let source: UnsafeMutablePointer<GSource>?

    fileprivate init(_ source: UnsafeMutablePointer<GSource>?, in context: OpaquePointer) {
      self.source = source
      g_source_attach(source, context)
    }

    deinit {
      g_source_destroy(source)
      g_source_unref(source)
    }
  }

  private struct Completion: Sendable {
    let body: @Sendable () -> Void
  }

  /// Carries a handler through other threads. Only the loop's thread takes the handler, so it is also released there.
  private final class Relay<T>: @unchecked Sendable {
    private var handler: ((T) -> Void)?

    init(_ handler: @escaping (T) -> Void) { self.handler = handler }

    func take() -> ((T) -> Void)? {
      defer { handler = nil }
      return handler
    }
  }

  /// The sources that pump one bus connection: for reading, for writing and for its calls' time limits.
  private final class Attachment {
    let connection: Connection
    private let reading: Source
    private var writing: Source?
    private var timer: (deadline: Span, source: Source)?

    init(_ connection: Connection, in loop: EventLoop) {
      self.connection = connection
      reading = loop.watch(connection.descriptor, connection.pump)
      connection.pump()
    }

    func prepare(in loop: EventLoop) {
      writing =
        connection.hasOutput ? writing ?? loop.watch(connection.descriptor, forWriting: true, connection.pump) : nil
      guard case let deadline = connection.nextDeadline, deadline != timer?.deadline else { return }
      timer = deadline.map { deadline in
        let source = loop.after(deadline - SystemClock.uptime) { [unowned self] in
          timer = nil
          connection.pump()
        }
        return (deadline, source)
      }
    }
  }
}

/// A closure on its way through GLib's `gpointer`.
private final class Handler {
  static let release: GDestroyNotify = { data in data.map { Unmanaged<Handler>.fromOpaque($0).release() } }
  private let body: () -> Void

  private init(_ body: @escaping () -> Void) { self.body = body }

  static func retain(_ body: @escaping () -> Void) -> gpointer { Unmanaged.passRetained(Handler(body)).toOpaque() }

  static func run(_ data: gpointer?, again: Bool) -> gboolean {
    data.map { Unmanaged<Handler>.fromOpaque($0).takeUnretainedValue().body() }
    return again ? 1 : 0
  }
}
