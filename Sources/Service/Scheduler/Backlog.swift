internal import PopcueModel

/// The work that grows with the store, and so is done a slice at a time between other turns.
final class Backlog {
  private enum Chore: CaseIterable {
    case waitingCloses, review, orders, replanning, catchingUp, overdueCrowd, serverCrowd, quietCrowd
    case replayCrowd, regions, responses, badges, pruning, phone
  }

  private let router: Router
  private let steps: TurnSteps
  @Undoable private var lastChore: Int

  init(router: Router) {
    self.router = router
    steps = TurnSteps(router: router)
    _lastChore = Undoable(-1, in: router.turn)
  }

  func isWaiting() throws -> Bool {
    try Chore.allCases.contains(where: isWaiting)
  }

  /// Does one slice of one chore. The chores take turns, so that a long chore cannot hold up the others.
  func continueOne() throws {
    let chores = Chore.allCases
    for step in 1...chores.count where try isWaiting(chores[(lastChore + step) % chores.count]) {
      lastChore = (lastChore + step) % chores.count
      return try work(on: chores[lastChore])
    }
  }

  private func isWaiting(_ chore: Chore) throws -> Bool {
    let parts = try router.parts
    return switch chore {
    case .waitingCloses: parts.server.hasBacklog
    case .review: parts.review.hasBacklog
    case .orders: !parts.orders.all.isEmpty
    case .replanning: parts.timetable.isReplanning
    case .catchingUp: parts.timetable.isCatchingUp && !parts.tapListener.isAwaited
    case .overdueCrowd: try !parts.timetable.isCatchingUp && parts.summaries.hasCrowd(in: .overdue)
    case .serverCrowd: try parts.server.traits != nil && parts.summaries.hasCrowd(in: .awaitingServer)
    case .quietCrowd: try parts.quiet.end == nil && parts.showings.awaitsQuietEnd()
    case .replayCrowd: try parts.reception.replayEnd() == nil && parts.summaries.hasCrowd(in: .replayed)
    case .regions: parts.regions.hasBacklog
    case .responses: parts.outbox.hasBacklog
    case .badges: parts.apps.hasBacklog
    case .pruning: parts.history.hasBacklog
    // An order counts from when it was given, so nothing is sent until it has been carried out.
    case .phone: parts.courier.hasBacklog && parts.orders.all.isEmpty
    }
  }

  private func work(on chore: Chore) throws {
    let parts = try router.parts
    switch chore {
    case .waitingCloses: try parts.server.continueBacklog()
    case .review: try parts.review.continueBacklog()
    case .orders: try parts.orders.continueBacklog()
    case .replanning: try parts.timetable.continueReplanning()
    case .catchingUp: try steps.fire(parts.timetable.longestDue())
    case .overdueCrowd: try parts.summaries.sortCrowd(in: .overdue)
    case .serverCrowd: try parts.summaries.sortCrowd(in: .awaitingServer)
    case .quietCrowd: try parts.summaries.sumUpQuiet()
    case .replayCrowd: try parts.summaries.sortReplay()
    case .regions: try parts.regions.continueBacklog()
    case .responses: try parts.outbox.continueBacklog()
    case .badges: try parts.apps.continueBacklog()
    case .pruning: try parts.history.continueBacklog()
    case .phone: try parts.courier.continueBacklog()
    }
  }
}
