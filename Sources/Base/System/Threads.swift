internal import CPopcueSystem
internal import Glibc

/// Runs `body` on a new thread that leaves the process's signals to the others.
package func startThread(_ body: @escaping @Sendable () -> Void) {
  guard let thread = joinableThread(body) else { return printError("popcue: cannot start a thread") }
  pthread_detach(thread)
}

/// Runs `body` on this thread and on others at once, and waits for them all. Dispatch would be slow to load.
package func runOnEveryCore(atMost count: Int, _ body: @escaping @Sendable () -> Void) {
  let others = (1..<max(1, min(count, sysconf(Int32(_SC_NPROCESSORS_ONLN))))).compactMap { _ in joinableThread(body) }
  body()
  for thread in others { pthread_join(thread, nil) }
}

private func joinableThread(_ body: @escaping @Sendable () -> Void) -> pthread_t? {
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
    return nil
  }
  return thread
}

/// Does slow work in order, on a thread of its own.
package final class Worker: Sendable {
  private let jobs: Mailbox<(@Sendable () -> Void)?>

  package init() throws {
    let jobs = try Mailbox<(@Sendable () -> Void)?>()
    self.jobs = jobs
    startThread {
      while true {
        awaitReadiness(reading: [jobs.descriptor], timeout: nil)
        for job in jobs.takeAll() {
          guard let job else { return }
          job()
        }
      }
    }
  }

  deinit {
    jobs.post(nil)
  }

  package func run(_ job: @escaping @Sendable () -> Void) {
    jobs.post(job)
  }
}
