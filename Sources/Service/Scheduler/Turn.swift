internal import PopcueBasics
internal import PopcueModel

/// The turn that is under way: its time, what its parts have asked for, and how much work it has done.
final class Turn {
  /// About how many rows one slice of the backlog may write.
  let sliceSize: Int
  private(set) var now: Instant = .epoch
  private var effects: [Effect] = []
  private var handoffs: ArraySlice<Handoff> = []
  private var announced: Set<AppID> = []
  private var changes = ScheduleChanges()
  /// How much this turn has done, in rows written or work of a like cost.
  private(set) var work: Int = 0
  private var memories: [any Memory] = []

  init(sliceSize: Int) {
    self.sliceSize = sliceSize
  }

  /// Whether work on the backlog should stop here, and go on in another turn.
  var isFull: Bool { work >= sliceSize }

  var effectCount: Int { effects.count }
  /// Whether this turn has changed a request, a showing or a setting.
  var hasChanges: Bool { work > 0 || !announced.isEmpty }

  func noteWork(_ rows: Int = 1) {
    work += rows
  }

  /// Asks the service for something, once the turn is committed.
  func perform(_ effect: Effect) {
    effects.append(effect)
  }

  /// Announces, once in a turn, that an app's pending requests or permissions have changed.
  func announce(_ app: AppID) {
    if announced.insert(app).inserted { perform(.announce(app: app)) }
  }

  /// Notes a change to the schedule. All of a turn's changes go out in one `scheduleChanged` effect.
  func report(_ event: ScheduleChanges.Change.Event, _ request: Request, due: Instant?) {
    changes.append(event, request, due: due)
  }

  /// Asks for something that is another part's business. The router passes handoffs on in order, within the turn.
  func hand(_ handoff: Handoff) {
    handoffs.append(handoff)
  }

  func nextHandoff() -> Handoff? {
    handoffs.popFirst()
  }

  /// Runs `body` as one turn. If it throws, every ``Undoable`` is as it was, and there are no effects.
  func run<T>(at date: Instant, _ body: () throws -> T) throws -> (T, [Effect]) {
    now = date
    work = 0
    for memory in memories { memory.save() }
    defer {
      effects = []
      handoffs = []
      announced = []
      changes = ScheduleChanges()
    }
    do {
      let result = try body()
      if changes.count > 0 { perform(.scheduleChanged(changes)) }
      return (result, effects)
    } catch {
      for memory in memories { memory.restore() }
      throw error
    }
  }

  fileprivate func keep(_ memory: any Memory) {
    memories.append(memory)
  }
}

/// An ``Undoable`` of any type, as a turn saves and restores it.
private protocol Memory: AnyObject {
  func save()
  func restore()
}

/// State that a part keeps in memory, and that is rolled back together with the store when a turn fails.
@propertyWrapper
final class Undoable<Value>: Memory {
  var wrappedValue: Value
  private var saved: Value

  init(_ value: Value, in turn: Turn) {
    wrappedValue = value
    saved = value
    turn.keep(self)
  }

  fileprivate func save() {
    saved = wrappedValue
  }

  fileprivate func restore() {
    wrappedValue = saved
  }
}
