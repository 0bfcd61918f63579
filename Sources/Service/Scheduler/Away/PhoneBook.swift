internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// The only writer of the phone's pairing and its messages, of which it keeps a copy in memory.
final class PhoneBook {
  private struct State {
    var phones: [Phone] = []
    var messages: [String: PhoneMessage] = [:]
  }

  private let store: any PhoneStore
  private let apps: AppRegistry
  private let turn: Turn

  @Undoable private var state: State

  init(store: any PhoneStore, apps: AppRegistry, turn: Turn) {
    self.store = store
    self.apps = apps
    self.turn = turn

    _state = Undoable(State(), in: turn)
  }

  func started() throws {
    state.phones = try store.phones()
    for message in try store.phoneMessages() {
      // Nothing can be done about a message whose pairing was lost with a damaged store.
      if phone(of: message) == nil { try store.delete(message) } else { state.messages[message.id] = message }
    }
  }

  // MARK: Pairings

  /// The pairing that is in use.
  var phone: Phone? { state.phones.first { !$0.isOff } }
  /// Whether there is no pairing, not even one that has ended.
  var isEmpty: Bool { state.phones.isEmpty }

  func phone(of message: PhoneMessage) -> Phone? { state.phones.first { $0.topic == message.topic } }

  /// Whether a phone is paired, and the request or its app is marked for it.
  func isMarked(_ request: Request) throws -> Bool {
    try phone != nil && (request.goesToPhone || apps.app(request.key.app).settings.phone == true)
  }

  /// Takes a pairing into use. If the one in use has other topics, it ends.
  func pair(_ tried: Phone) throws {
    var new = tried
    new.wait = phone?.wait ?? new.wait
    // The server's limits are not those of a topic, and its new login also serves to withdraw what is left there.
    for var old in state.phones where old.server == new.server {
      new.usage = old.usage.date > new.usage.date ? old.usage : new.usage
      old.access = new.access
      try save(old)
    }
    if phone?.topic != new.topic { try turnOff() }
    try apps.register(Key.defaultApp)
    try save(new)
  }

  func turnOff() throws {
    guard var phone else { return }
    phone.isOff = true
    try save(phone)
  }

  func save(_ phone: Phone) throws {
    try store.save(phone)
    state.phones = state.phones.filter { $0.topic != phone.topic } + [phone]
  }

  /// Counts a use of a pairing's server towards its limits.
  func charge(_ given: Phone, _ use: (inout PhoneBudget) -> Void) throws {
    var (phone, budget) = (given, PhoneBudget(of: given, at: turn.now))
    use(&budget)
    phone.usage = budget.usage
    try save(phone)
  }

  /// Forgets each ended pairing that has nothing left to withdraw, and with it its login.
  func forgetEndedPairings() throws {
    for phone in state.phones where phone.isOff && !state.messages.values.contains(where: { $0.topic == phone.topic }) {
      try store.delete(phone)
      state.phones.removeAll { $0.topic == phone.topic }
    }
  }

  // MARK: Messages

  /// In the order of their occurrences.
  var messages: [PhoneMessage] { state.messages.values.sorted { ($0.due, $0.id) < ($1.due, $1.id) } }

  subscript(id: String) -> PhoneMessage? { state.messages[id] }

  func takesTaps(by date: Instant) -> Bool { state.messages.values.contains { $0.takesTaps(by: date) } }

  /// Returns whether that changed anything.
  @discardableResult
  func save(_ message: PhoneMessage) throws -> Bool {
    guard message != state.messages[message.id] else { return false }
    try store.save(message)
    state.messages[message.id] = message
    return true
  }

  func delete(_ message: PhoneMessage) throws {
    try store.delete(message)
    state.messages[message.id] = nil
  }

  /// The server goes by the time that has passed, so what it has now stands at other dates on this machine's clock.
  func clockWasSet(by change: Span) throws {
    let shifted = { (date: Instant) in min(max(date + change, .epoch), .latest) }
    for var message in messages {
      message.arrival = message.arrival.map(shifted)
      message.sentAt = shifted(message.sentAt)
      message.changedAt = shifted(message.changedAt)
      message.waitStart = shifted(message.waitStart)
      if message.isCountdown, message.stage == .coming { message.due = shifted(message.due) }
      try save(message)
    }
  }
}
