internal import CPopcueGTK

typealias SignalArguments = UnsafeBufferPointer<GValue>

/// A closure on its way through GLib's `gpointer`. Its result is the signal's, or says whether a source goes on.
final class Callback: Sendable {
  private let body: @MainActor (SignalArguments) -> Bool

  private init(_ body: @escaping @MainActor (SignalArguments) -> Bool) { self.body = body }

  static func retain(_ body: @escaping @MainActor (SignalArguments) -> Bool) -> gpointer {
    Unmanaged.passRetained(Callback(body)).toOpaque()
  }

  static func release(_ data: gpointer?) { data.map { Unmanaged<Callback>.fromOpaque($0).release() } }

  static func run(_ data: gpointer?, _ arguments: SignalArguments = .init(start: nil, count: 0)) -> gboolean {
    guard let callback = data.map({ Unmanaged<Callback>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
    nonisolated(unsafe) let arguments = arguments
    return MainActor.assumeIsolated { callback.body(arguments) } ? 1 : 0
  }
}

/// The arguments begin with the object. For a signal that asks, the result says whether it was handled.
func intercept(_ object: gpointer?, _ signal: String, handler: @escaping @MainActor (SignalArguments) -> Bool) {
  let data = Callback.retain(handler)
  let closure = g_closure_new_simple(guint(MemoryLayout<Int>.size * 4), data)
  g_closure_add_finalize_notifier(closure, data) { data, _ in Callback.release(data) }
  g_closure_set_meta_marshal(closure, data) { _, result, count, arguments, _, data in
    let isHandled = Callback.run(data, SignalArguments(start: arguments, count: Int(count)))
    if let result { g_value_set_boolean(result, isHandled) }
  }
  g_closure_set_marshal(closure, g_cclosure_marshal_generic)
  g_signal_connect_closure(object, signal, closure, 0)
}

func connect(_ object: gpointer?, _ signal: String, handler: @escaping @MainActor (SignalArguments) -> Void) {
  intercept(object, signal) { arguments in
    handler(arguments)
    return false
  }
}

extension SignalArguments {
  func read<T>(_ index: Int, _ getter: (UnsafePointer<GValue>?) -> T) -> T { getter(baseAddress.map { $0 + index }) }
}
