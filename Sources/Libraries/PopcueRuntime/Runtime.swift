import Foundation
internal import PopcueBasics
package import PopcueClient
package import PopcueFiles
package import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// What the two libraries share in one process: the app's identity, its session and the responses in hand.
package final class Runtime: Sendable {
  /// What a library wants to hear of. These run on the session's thread.
  package struct Listeners: Sendable {
    package var response: (@Sendable (Response) -> Void)?
    package var quickAction: (@Sendable (Response) -> Void)?
    package var push: (@Sendable (Response) -> Void)?
    package var presentation: (@Sendable (Showing) -> Void)?
  }

  private struct State {
    var registration = ClientRegistration()
    var isInForeground: Bool?
    var listeners = Listeners()
    var session: Session?
    var standIn: (session: any AppSession, folder: DataFolder)?
    /// Each stand-in numbers its responses from the start again.
    var standInCount = 0
    /// A restarted service offers again whatever it has not heard the end of.
    var recentResponses: [(serial: Int, date: Instant)] = []
    var responsesBeingHandled: Set<Int> = []

    var openSession: (any AppSession)? { standIn?.session ?? session }
  }

  package static let shared: Runtime = Runtime()

  /// A test that forgets to stand in for the service must not reach the user's own.
  private static let isUnderTest =
    Environment["POPCUE_REAL_SERVICE"] == nil && NSClassFromString("PopcueTesting.TestCenter") != nil

  /// For what such a program stores outside any test's own folder.
  private static let spareFolder: DataFolder = {
    atexit { Files.remove(Runtime.spareFolder.path) }
    return .temporary()
  }()

  let launchMode: String? = Environment["POPCUE_LAUNCH"]
  /// An extension speaks for its app, but must not pass for it: it would get its responses, and keep it from starting.
  private let isExtension = Environment["POPCUE_EXTENSION"] != nil
  private let state = Locked(State())

  private init() {
    let id = Environment["POPCUE_APP_ID"] ?? Bundle.main.bundleIdentifier ?? Environment.executable.lastPathPiece
    state.withLock { state in
      state.registration.app = AppID(id)
      state.registration.identity.programFolder = Environment.executable.parentPath
    }
    // The service set these for this process. A program that it starts in turn is another app.
    if launchMode != nil { for name in ["POPCUE_LAUNCH", "POPCUE_APP_ID"] { unsetenv(name) } }
  }

  package var appID: AppID { registration.app }
  package var dataFolder: DataFolder { testFolder ?? DataFolder() }
  /// Under test, it takes the place of all of the user's folders.
  package var testFolder: DataFolder? {
    state.withLock(\.standIn?.folder) ?? (Self.isUnderTest ? Self.spareFolder : nil)
  }
  var registration: ClientRegistration { state.withLock(\.registration) }

  package var isInForeground: Bool? {
    get { state.withLock(\.isInForeground) }
    set { change { $0.isInForeground = newValue } }
  }

  func update(_ body: (inout ClientRegistration) -> Void) {
    change { body(&$0.registration) }
  }

  package func listen(_ body: (inout Listeners) -> Void) {
    change { body(&$0.listeners) }
    if !Self.isUnderTest, let failure = Failure.catching({ _ = try session() }) { warn(failure.description) }
  }

  /// The session, which is opened on first use.
  package func session(finder: Finder? = nil) throws -> any AppSession {
    try state.withLock { state in
      if let standIn = state.standIn { return standIn.session }
      guard !Self.isUnderTest else {
        throw Failure(
          .unavailable, tr("this program links PopcueTesting, so the notification center works only in TestCenter.run"))
      }
      let session = try state.session ?? Session(finder: Finder(isForApp: true)) { [self] in received($0) }
      if let finder { session.use(finder) }
      guard state.session == nil else { return session }
      state.session = session
      register(state)
      on_exit({ status, _ in Runtime.shared.exiting(status: status) }, nil)
      return session
    }
  }

  /// Has a test's own service and folder take the place of the user's, or with `nil` gives that place back.
  package func standIn(_ standIn: (session: any AppSession, folder: DataFolder)?) {
    state.withLock { state in
      state.standIn = standIn
      state.standInCount += 1
      state.recentResponses = []
      state.responsesBeingHandled = []
      register(state)
    }
  }

  package func askToPresent(_ showing: Showing) {
    state.withLock(\.listeners).presentation?(showing)
  }

  package func offer(_ response: Response) {
    guard isNew(response) else { return }
    let listeners = state.withLock(\.listeners)
    switch response.answer.kind {
    case .quickAction: listeners.quickAction?(response)
    case .push: listeners.push?(response)
    default: listeners.response?(response)
    }
  }

  /// Call as the app's handler is given a response. Call the result when the handler has finished.
  package func beginHandling(_ response: Response) -> @Sendable () -> Void {
    let standInCount = state.withLock { state in
      state.responsesBeingHandled.insert(response.serial)
      return state.standInCount
    }
    return { [self] in if state.withLock(\.standInCount) == standInCount { finish(response.serial) } }
  }

  private func finish(_ serial: Int) {
    let session = state.withLock { $0.responsesBeingHandled.remove(serial) == nil ? nil : $0.openSession }
    session?.call(Interface.finish, .with { $0.serial = serial }) { _ in }
  }

  private func change(_ body: (inout State) -> Void) {
    state.withLock { state in
      let before = state.registration
      body(&state)
      state.registration.isListening = state.listeners.response != nil
      state.registration.takesQuickActions = state.listeners.quickAction != nil
      state.registration.takesPushes = state.listeners.push != nil
      state.registration.isInForeground = state.isInForeground == true
      state.registration.decidesPresentation = state.isInForeground ?? (state.listeners.presentation != nil)
      if state.registration != before { register(state) }
    }
  }

  private func register(_ state: State) {
    if !isExtension { state.openSession?.register(state.registration, then: Self.warnOfRefusal) }
  }

  private func received(_ event: Session.Event) {
    guard case .signal(let message) = event, state.withLock({ $0.standIn == nil }) else { return }
    if let showing = Interface.willPresent.payload(of: message) { askToPresent(showing) }
    if let response = Interface.responded.payload(of: message) { offer(response) }
  }

  private func isNew(_ response: Response) -> Bool {
    state.withLock { state in
      guard !state.recentResponses.contains(where: { $0 == (response.serial, response.date) }) else { return false }
      state.recentResponses = state.recentResponses.suffix(255) + [(response.serial, response.date)]
      return true
    }
  }

  /// A program that ends successfully from its handler is done with the response, and must not be started for it again.
  private func exiting(status: Int32) {
    change { $0.listeners = Listeners() }
    if status == 0 { for serial in state.withLock(\.responsesBeingHandled) { finish(serial) } }
    finishCalls()
  }

  /// Blocks until the calls made so far have taken effect.
  package func finishCalls() {
    if state.withLock(\.session)?.drain() == false {
      warn(tr("the service does not answer, so the last calls may be lost"))
    }
  }

  /// Not reaching the service is reported by the calls that need it.
  private static func warnOfRefusal(_ result: Result<Nothing, Failure>) {
    if case .failure(let failure) = result, failure.code != .unavailable { warn(failure.description) }
  }
}
