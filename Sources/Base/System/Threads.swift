internal import CPopcueSystem
internal import Glibc
internal import PopcueBasics

/// Runs `body` on a new thread that leaves the process's signals to the others.
///
/// This is for work that may block for as long as it likes. Dispatch has only so many threads.
package func startThread(_ body: @escaping @Sendable () -> Void) {
  final class Box {
    let body: () -> Void
    init(_ body: @escaping () -> Void) { self.body = body }
  }
  var all = sigset_t()
  var previous = sigset_t()
  sigfillset(&all)
  pthread_sigmask(SIG_SETMASK, &all, &previous)
  defer { pthread_sigmask(SIG_SETMASK, &previous, nil) }
  var thread = pthread_t()
  let box = Unmanaged.passRetained(Box(body))
  let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
    if let pointer { Unmanaged<Box>.fromOpaque(pointer).takeRetainedValue().body() }
    return nil
  }
  guard pthread_create(&thread, nil, entry, box.toOpaque()) == 0 else {
    box.release()
    return printError("popcue: " + tr("cannot start a thread"))
  }
  pthread_detach(thread)
}
