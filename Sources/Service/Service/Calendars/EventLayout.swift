internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueScheduler

/// Brings a source's stored occurrences, and their reminders, into line with a reading. It takes many short turns, so
/// that no reminder waits for it. Releasing it stops it.
final class EventLayout {
  private enum Step {
    case taking(from: Int)
    case sweeping(afterRow: Int)
    case replanning(afterRow: Int)
    case ending
  }

  private let source: SourceID
  private let events: [CalendarEvent]
  /// Whether the reading failed to say what a calendar holds.
  private let isInDoubt: (CalendarID) -> Bool
  private let runner: TurnRunner
  private let loop: EventLoop
  private let done: (Failure?) -> Void
  private var present: Set<EventKey> = []
  private var pause: EventLoop.Source?

  init(
    _ reading: Reading, of source: CalendarSource, runner: TurnRunner, loop: EventLoop,
    done: @escaping (Failure?) -> Void
  ) {
    self.source = source.id
    // Two occurrences that were moved to the same time have one key, and one reminder.
    var keys: Set<EventKey> = []
    events = reading.events.filter { keys.insert($0.key).inserted }
    present = keys
    let unread = source.calendars.filter {
      (!reading.hasContents || !$0.fault.isEmpty) && source.settings(of: $0).mode != .off
    }
    isInDoubt = Set(source.isRemoved ? [] : unread.map(\.id)).contains
    self.runner = runner
    self.loop = loop
    self.done = done
    schedule(.taking(from: 0))
  }

  private func schedule(_ step: Step) {
    pause = loop.after(.zero) { [weak self] in
      // The layout is held meanwhile, since its owner lets go of it when it ends or when a turn closes the store.
      guard let self else { return }
      switch Result.of({ try runner.turn(needsDisk: false) { try perform(step, in: $0) } }) {
      case .success(let next?): schedule(next)
      case .success(nil): done(nil)
      case .failure(let failure): done(failure)
      }
    }
  }

  /// Does one turn's work, and returns the next step.
  private func perform(_ step: Step, in turn: borrowing Events) throws -> Step? {
    switch step {
    case .taking(var index):
      while index < events.count, !turn.isTurnFull {
        present.insert(try turn.take(events[index], has: present.contains))
        index += 1
      }
      return index < events.count ? .taking(from: index) : .sweeping(afterRow: 0)
    case .sweeping(let row):
      let last = try turn.sweepEvents(
        of: source, afterRow: row, isGone: { !present.contains($0) }, inDoubt: { isInDoubt($0.calendar) })
      return last.map { .sweeping(afterRow: $0) } ?? .replanning(afterRow: 0)
    case .replanning(let row):
      return try turn.replanAroundCalendars(afterRow: row).map { .replanning(afterRow: $0) } ?? .ending
    case .ending:
      try turn.layoutEnded(of: source)
      return nil
    }
  }
}
