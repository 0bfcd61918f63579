internal import PopcueTime

/// The system's zone as it was last seen, in which every date is planned unless its request pins another.
final class SystemZone {
  @Undoable private(set) var current: Zone
  private let environment: any HostEnvironment
  private let turn: Turn

  init(environment: any HostEnvironment, turn: Turn) {
    self.environment = environment
    self.turn = turn
    _current = Undoable(.utc, in: turn)
  }

  var planner: DatePlanner { DatePlanner(systemZone: current, environment: environment, now: turn.now) }

  func change(to zone: Zone) {
    current = zone
  }
}
