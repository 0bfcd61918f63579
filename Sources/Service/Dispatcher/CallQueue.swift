/// The calls that have yet to be started. Callers take turns, and each caller's calls keep their order.
///
/// Queueing a call is far quicker than serving it, so the server's replies are not stuck behind a flood of calls.
package final class CallQueue {
  package typealias Job = () -> Void

  /// The queued jobs of one caller.
  private struct Line {
    var jobs: ArraySlice<Job> = []
    /// Set while one of the caller's calls takes several turns, since the next call must see that call's result.
    var isHeld = false
    /// Whether the caller is listed in `ready`.
    var isReady = false
  }

  package private(set) var count: Int = 0
  /// The lines, by the ids of their callers.
  private var lines: [String: Line] = [:]
  /// The callers that have a job to run, in the order of their turns.
  private var ready: ArraySlice<String> = []

  package var hasReadyJob: Bool { !ready.isEmpty }
  package var isEmpty: Bool { lines.isEmpty }

  package func append(for caller: String, _ job: @escaping Job) {
    lines[caller, default: Line()].jobs.append(job)
    count += 1
    review(caller)
  }

  /// Puts a job at the front of the caller's line. This is for the rest of a call that is under way.
  package func prepend(for caller: String, _ job: @escaping Job) {
    let later = lines[caller]?.jobs ?? []
    lines[caller, default: Line()].jobs = [job] + later
    count += 1
    review(caller)
  }

  /// Holds back the caller's jobs until ``release(_:)``.
  package func hold(_ caller: String) {
    lines[caller, default: Line()].isHeld = true
  }

  package func release(_ caller: String) {
    lines[caller]?.isHeld = false
    review(caller)
  }

  package func runNext() {
    guard let caller = ready.popFirst() else { return }
    if ready.isEmpty { ready = [] }
    lines[caller]?.isReady = false
    if lines[caller]?.isHeld == false, let job = lines[caller]?.jobs.popFirst() {
      count -= 1
      job()
    }
    review(caller)
  }

  /// Lists a caller as ready if it has a job to run, and drops its line if that is empty.
  private func review(_ caller: String) {
    guard lines[caller]?.isHeld == false, lines[caller]?.isReady == false else { return }
    if lines[caller]?.jobs.isEmpty == true {
      lines[caller] = nil
    } else {
      lines[caller]?.isReady = true
      ready.append(caller)
    }
  }
}
