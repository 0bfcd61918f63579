internal import CPopcueSystem
internal import Glibc
internal import PopcueBasics

/// Turns the signals that ask a program to stop into reads from a descriptor.
package struct Signals {
  private let queue: OpenFile

  /// From here on they no longer end the process.
  package init() throws {
    var set = sigset_t()
    sigemptyset(&set)
    for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] { sigaddset(&set, number) }
    pthread_sigmask(SIG_BLOCK, &set, nil)
    queue = OpenFile(
      owning: try systemCall(tr("cannot watch signals")) { signalfd(-1, &set, Int32(SFD_CLOEXEC)) }, name: tr("signals")
    )
  }

  package var descriptor: Int32 { queue.descriptor }

  /// Blocks until one comes. One from the keyboard has gone to the whole process group.
  package func next() throws -> (number: Int32, isFromKeyboard: Bool) {
    let bytes = try queue.read(upTo: MemoryLayout<signalfd_siginfo>.size)
    let signal = bytes.withUnsafeBytes { $0.loadUnaligned(as: signalfd_siginfo.self) }
    return (Int32(signal.ssi_signo), signal.ssi_pid == 0)
  }
}
