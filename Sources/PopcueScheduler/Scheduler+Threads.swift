internal import PopcueModel

// The live notifications of a thread share one popup: the newest one's.
extension Scheduler {
  /// The most that a popup's summary line counts.
  private static let longestThread = 500

  /// The live notifications of the showing's thread, newest first.
  func thread(of showing: Showing) throws -> [Showing] {
    guard let thread = showing.request.content.thread.nonEmpty else { return [] }
    return try records.liveShowings(app: showing.key.app, thread: thread, limit: Self.longestThread).filter {
      !$0.awaitsApp
    }
  }

  /// Called when a showing has joined or left its thread.
  func arrangeThread(of changed: Showing) throws {
    let members = try thread(of: changed)
    guard var top = members.first else { return }
    for var member in members.dropFirst() where member.phase != .folded {
      closePopup(of: &member)
      (member.phase, member.heldUntil, member.isSilent) = (.folded, nil, true)
      try records.save(member)
      try amendEntry(member.serial) {
        if $0.outcome == .queued { ($0.outcome, $0.reason) = (.shown, "in its thread's popup") }
      }
      effects.append(.handoverEnded(serial: member.serial, problem: nil))
    }
    if top.serial != changed.serial, top.phase != .evicted { try enqueue(&top) }
  }
}
