/// What callers have asked and has not been started. Callers take turns, and each one's calls keep their order.
///
/// Queueing a call is far quicker than serving it, so a server's replies are not stuck behind a flood of them.
package final class CallQueue {
  package typealias Job = () -> Void

  private struct Line {
    var jobs: ArraySlice<Job> = []
    /// One of its calls takes several turns, and the next must see its result.
    var isHeld = false
    var isReady = false
  }

  package private(set) var count: Int = 0
  /// By the id of the caller.
  private var lines: [String: Line] = [:]
  private var ready: ArraySlice<String> = []

  package var hasReadyJob: Bool { !ready.isEmpty }
  package var isEmpty: Bool { lines.isEmpty }

  package func append(for caller: String, _ job: @escaping Job) {
    lines[caller, default: Line()].jobs.append(job)
    count += 1
    review(caller)
  }

  /// For the rest of a call that is under way.
  package func prepend(for caller: String, _ job: @escaping Job) {
    let later = lines[caller]?.jobs ?? []
    lines[caller, default: Line()].jobs = [job] + later
    count += 1
    review(caller)
  }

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
