internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Knows the clients that are attached, and gets each response to its app, running or not.
final class ResponseOutbox {
  private struct State {
    /// The clients, in the order in which they attached.
    var clients: [(name: String, registration: ClientRegistration)] = []
    /// The client that is handling each response, by the response's serial.
    var offers: [Int: String] = [:]
    /// When each app may be offered its next response.
    var nextOffers: [AppID: Instant] = [:]
    /// When each app was launched, until it attaches.
    var launches: [AppID: Instant] = [:]
    /// The last app whose stored responses the backlog has gone over, or `nil` once it has gone over all.
    var appCursor: AppID? = ""
  }

  private static let mostTries = 3
  private static let responseLifetime: Span = .days(7)
  /// An app that was launched this recently is taken to be still starting.
  private static let launchTime: Span = .seconds(30)
  /// Responses go out one at a time, so that an app which exits or dies over one response loses no others. A handler
  /// that takes longer than this, or never finishes, no longer holds up the next response.
  private static let handlingTime: Span = .seconds(3)
  /// How many of an app's oldest and newest responses a turn looks at. The oldest are the next to be offered, and the
  /// newest may have to start the app.
  private static let responsesAtEachEnd = 25

  private let store: any ResponseStore
  private let apps: AppRegistry
  private let history: HistoryLog
  private let turn: Turn
  @Undoable private var state: State

  init(store: any ResponseStore, apps: AppRegistry, history: HistoryLog, turn: Turn) {
    self.store = store
    self.apps = apps
    self.history = history
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var hasClients: Bool { !state.clients.isEmpty }
  func waitingCount(app: AppID) throws -> Int { try store.responseCount(app: app) }

  /// The name of the app's matching client that attached last.
  func client(of app: AppID, where matches: (ClientRegistration) -> Bool = { _ in true }) -> String? {
    state.clients.last { $0.registration.app == app && matches($0.registration) }?.name
  }

  // MARK: Clients

  func clientAttached(_ name: String, _ registration: ClientRegistration) throws {
    state.clients.removeAll { $0.name == name }
    state.clients.append((name, registration))
    state.launches[registration.app] = nil
    try dispatch(to: registration.app)
  }

  func clientLeft(_ name: String) throws {
    guard let index = state.clients.firstIndex(where: { $0.name == name }) else { return }
    let app = state.clients.remove(at: index).registration.app
    if state.offers.values.contains(name) { try allowAnotherLaunch(of: app) }
    state.offers = state.offers.filter { $0.value != name }
    try dispatch(to: app)
    if client(of: app, where: \.decidesPresentation) == nil { turn.hand(.presenterLeft(app: app)) }
  }

  func launchFailed(of app: App, problem: Cause) {
    // An app that has attached did start, so its later failure is no failure to launch.
    guard state.launches.removeValue(forKey: app.id) != nil else { return }
    turn.hand(.tell(.launchFailed(app: app.id, name: apps.identity(of: app).name, problem)))
  }

  // MARK: Responses

  /// Stores a response until its app has handled it, and tries to deliver it now.
  func keep(_ response: Response) throws {
    var response = response
    try store.save(&response)
    try dispatch(to: response.app)
  }

  func responseHandled(serial: Int) throws {
    try store.deleteResponse(serial: serial)
    let name = state.offers.removeValue(forKey: serial)
    guard let app = state.clients.first(where: { $0.name == name })?.registration.app else { return }
    try allowAnotherLaunch(of: app)
    try dispatch(to: app)
  }

  func appForgotten(_ id: AppID) throws {
    try store.deleteResponses(app: id)
  }

  /// Offers the responses whose wait is over. Returns when the next slow handler stops holding up its app's responses.
  func offerWhatIsDue() throws -> Instant? {
    for (app, _) in state.nextOffers.filter({ $0.value <= turn.now }).prefix(turn.sliceSize) {
      state.nextOffers[app] = nil
      try dispatch(to: app)
    }
    return state.nextOffers.values.min()
  }

  func clockWasSet(by change: Span) {
    state.launches = [:]
    state.nextOffers = state.nextOffers.mapValues { $0 + change }
  }

  var hasBacklog: Bool { state.appCursor != nil }

  func continueBacklog() throws {
    while let cursor = state.appCursor, !turn.isFull {
      state.appCursor = try store.firstAppWithResponses(after: cursor)
      if let app = state.appCursor { try dispatch(to: app) }
    }
  }

  /// Offers an app its waiting responses or launches it for them, and gives up on those that are too old or too often
  /// tried.
  private func dispatch(to app: AppID) throws {
    for response in try store.responses(app: app, atEachEnd: Self.responsesAtEachEnd) {
      turn.noteWork()
      guard state.offers[response.serial] == nil else { continue }
      if response.tries >= Self.mostTries {
        try giveUp(on: response, because: .appKeptStopping)
      } else if turn.now - response.date > Self.responseLifetime {
        try giveUp(on: response, because: .uncollected)
      } else if let client = client(of: app, where: { $0.takes(response.answer.kind) }) {
        try offer(response, to: client)
      } else if client(of: app) == nil, !response.hasLaunchedApp {
        try launchApp(for: response)
      }
    }
  }

  private func giveUp(on response: Response, because code: Cause.Code) throws {
    try store.deleteResponse(serial: response.serial)
    if let request = response.request { try history.record(.failed, of: request, due: nil, because: Cause(code)) }
    // More responses may lie behind this one than a turn looks at, so the backlog goes over the apps again.
    state.appCursor = ""
  }

  private func offer(_ response: Response, to client: String) throws {
    guard state.nextOffers[response.app] ?? turn.now <= turn.now else { return }
    state.nextOffers[response.app] = turn.now + Self.handlingTime
    var response = response
    response.tries += 1
    response.hasLaunchedApp = true
    try store.save(&response)
    state.offers[response.serial] = client
    turn.perform(.offer(response, client: client))
  }

  private func launchApp(for response: Response) throws {
    let app = try apps.app(response.app)
    guard apps.canLaunch(app) else { return }
    var response = response
    response.hasLaunchedApp = true
    try store.save(&response)
    if let last = state.launches[app.id], turn.now - last <= Self.launchTime { return }
    state.launches[app.id] = turn.now
    turn.perform(.launchApp(app, for: response))
  }

  /// Lets waiting responses launch the app again. This cannot loop, since each call follows a handled response or one
  /// of a response's limited tries.
  private func allowAnotherLaunch(of app: AppID) throws {
    state.nextOffers[app] = nil
    for var response in try store.responses(app: app, atEachEnd: Self.responsesAtEachEnd) where response.hasLaunchedApp
    {
      response.hasLaunchedApp = false
      try store.save(&response)
    }
  }
}

extension Response {
  /// A response that concerns the app as a whole, and brings the app to the front.
  init(_ answer: Answer, to app: AppID, at date: Instant, activationToken: String?) {
    self.init()
    self.answer = answer
    self.app = app
    self.date = date
    self.activationToken = activationToken
    deliveryDate = date
    isForeground = true
  }

  init(_ answer: Answer, to showing: Showing, at date: Instant, activationToken: String?) {
    self.init(answer, to: showing.key.app, at: date, activationToken: activationToken)
    request = showing.request
    deliveryDate = showing.date
  }
}
