internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
public import UserNotifications

/// The user, the desktop and the clock of a test. Behind `UNUserNotificationCenter.current()` it runs the real scheduler
/// in memory, so it needs no bus or display, and touches none of the user's data.
///
/// ```swift
/// try await TestCenter.run { center in
///   try await app.remind(in: 60)
///   try await center.advance(by: 60)
///   try await center.tap("snooze", on: "tea")
/// }
/// ```
///
/// Each step returns once the app's delegate has dealt with what came of it.
public final class TestCenter: Sendable {
  /// What the user does with the permission prompt.
  public enum PromptAnswer: Sendable {
    /// The app may notify.
    case allow
    /// It may not.
    case deny
    /// It is closed unanswered, so the app may ask again.
    case close
  }

  /// A notification as it is drawn.
  public struct Popup: Hashable, Sendable {
    /// Its request's.
    public let identifier: String
    /// The first line.
    public let title: String
    /// The subtitle and the body, with any line that Popcue adds.
    public let body: String
    /// The labels, in order.
    public let buttons: [String]
    /// Whether it came with a sound.
    public let hasSound: Bool
  }

  private static let turnstile = Turnstile()
  @TaskLocal private static var isRunning = false

  private let service: MemoryService
  private let patience: Duration

  private init(service: MemoryService, patience: Duration) {
    self.service = service
    self.patience = patience
  }

  /// Runs `body` as on a machine where the app has never run.
  ///
  /// A process has one notification center, so tests that call this at the same time take turns. What the app has set
  /// in its own process, such as the delegate, stays from one to the next.
  ///
  /// - Parameters:
  ///   - date: Where the clock starts. It stands still until it is advanced.
  ///   - prompt: The answer to every permission prompt. With `nil`, one stays up until ``answerPrompt(_:)``.
  ///   - patience: For how long, in real time, a step waits for the app before it throws.
  public static func run<Result>(
    at date: Date = Date(), prompt: PromptAnswer? = .allow, patience: Duration = .seconds(30),
    isolation: isolated (any Actor)? = #isolation, _ body: (TestCenter) async throws -> Result
  ) async throws -> Result {
    try require(!isRunning, tr("TestCenter.run cannot be called inside another"))
    let start = try Span(seconds: date.timeIntervalSince1970).required(tr("the date \(date) is out of range"))
    let desktop = try ScriptedDesktop(at: .epoch + start)
    desktop.promptAnswer = prompt
    let center = TestCenter(service: MemoryService(desktop: desktop, folder: .temporary()), patience: patience)

    await turnstile.enter()
    center.begin()
    let outcome: Swift.Result<Result, any Error>
    do {
      outcome = .success(
        try await $isRunning.withValue(true) {
          try await AppClock.$current.withValue(center.service.clock) { try await body(center) }
        })
    } catch {
      outcome = .failure(error)
    }
    await center.end()
    await turnstile.leave()
    return try outcome.get()
  }

  // MARK: What the user sees

  /// The time by which requests fire. `Date()` goes on as ever.
  public var now: Date { Date(service.withDesktop(\.now)) }

  /// What is on the screen, oldest first. No popup goes by itself.
  ///
  /// As on a desktop, those past the first 30 of a burst wait for the clock, and come two a second.
  public var popups: [Popup] { service.withDesktop(\.popups).map { Popup($0.popup, of: $0.key) } }

  /// The count on the launcher icon.
  public var badgeCount: Int { service.withDesktop(\.badgeCount) }

  // MARK: Steps

  /// Moves the clock on. Each request fires at its own date, and the delegate is called before the clock goes further.
  public func advance(by interval: TimeInterval) async throws {
    guard interval >= 0, let span = Span(seconds: interval) else {
      throw Failure(.invalid, tr("the clock cannot be advanced by \(interval) seconds"))
    }
    let end = service.withDesktop(\.now) + span
    while try await !step({ try $0.advance(toward: end) }) {}
  }

  /// Waits for the permission prompt, and answers it.
  public func answerPrompt(_ answer: PromptAnswer) async throws {
    try await wait { $0.prompt == nil ? "the app has not asked for permission, or needs no prompt for it" : nil }
    try await step { try $0.answerPrompt(answer) }
  }

  /// Turns the app's notifications on or off, as the user may in its settings.
  public func setAllowed(_ isAllowed: Bool) async throws {
    let authorization: Authorization = isAllowed ? .authorized : .denied
    try await step { try $0.turn { try $0.configure(Runtime.shared.appID, authorization: authorization) } }
  }

  /// Chooses an action of a delivered notification, or else clicks the notification itself.
  ///
  /// It throws if there is no such notification or action. With no delegate, the response waits for one.
  public func tap(
    _ actionIdentifier: String = UNNotificationDefaultActionIdentifier, on identifier: String, userText: String? = nil
  ) async throws {
    let builtIn: [String: Answer.Kind] = [
      UNNotificationDefaultActionIdentifier: .default, UNNotificationDismissActionIdentifier: .dismiss,
    ]
    var answer = RemoteAnswer()
    answer.key = Key(app: Runtime.shared.appID, id: RequestID(identifier))
    answer.kind = builtIn[actionIdentifier]
    answer.name = answer.kind?.rawValue ?? actionIdentifier
    answer.text = userText
    try await step { try $0.turn { try $0.respond(answer) } }
  }

  /// Closes a delivered notification. The app is told only if its category has `.customDismissAction`.
  public func dismiss(_ identifier: String) async throws {
    try await tap(UNNotificationDismissActionIdentifier, on: identifier)
  }

  /// Delivers an APNs payload, such as `["aps": ["alert": "Hello"]]`, and returns its request's identifier.
  ///
  /// No service extension is run.
  @discardableResult
  public func push(_ payload: [String: Any], isolation: isolated (any Actor)? = #isolation) async throws -> String {
    try require(JSONSerialization.isValidJSONObject(payload), tr("the payload has a value that JSON cannot hold"))
    var request = try Request(pushPayload: Value(json: Array(JSONSerialization.data(withJSONObject: payload))))
    request.key.app = Runtime.shared.appID
    request.needsAuthorization = true
    return try await step { [request] in try $0.turn { try $0.add(request) } }.key.id.text
  }

  /// Waits for the app's calls, their completion handlers and its delegate. Every step does so, before and after.
  ///
  /// Call it after code that starts such work and does not wait for it.
  public func settle() async throws {
    var activity: Int
    repeat {
      activity = service.activity
      try await wait { $0.debts.first?.complaint }
      try await flushQueues()
    } while activity != service.activity
  }

  // MARK: Waiting

  private func step<T>(_ body: (ScriptedDesktop) throws -> T) async throws -> T {
    try await settle()
    let result = try service.withDesktop(body)
    try await settle()
    return result
  }

  private func wait(while complaint: (ScriptedDesktop) -> String?) async throws {
    let deadline = ContinuousClock.now + patience
    while let text = service.withDesktop(complaint) {
      guard .now < deadline else { throw Failure(.unavailable, text) }
      try await Task.sleep(for: .microseconds(200))
    }
  }

  private func flushQueues() async throws {
    let complaint = Locked<String?>("a completion handler has not returned")
    UNUserNotificationCenter.current().afterHandlers {
      complaint.withLock { $0 = "the main queue is blocked, so the delegate cannot be called" }
      DispatchQueue.main.async { complaint.withLock { $0 = nil } }
    }
    try await wait { _ in complaint.withLock { $0 } }
  }

  private func begin() {
    Runtime.shared.standIn((service, service.folder))
    UNUserNotificationCenter.current().forgetResponses()
  }

  /// What is still on its way must not land in the next test.
  private func end() async {
    service.withDesktop { if $0.prompt != nil { try? $0.answerPrompt(.close) } }
    // In a task of its own, since a test that is cancelled has to wait too.
    _ = await Task { try await flushQueues() }.result
    Runtime.shared.standIn(nil)
    PopcueApp.current.isInForeground = nil
    service.withDesktop { _ in Files.remove(service.folder.path) }
  }
}

extension TestCenter.Popup {
  fileprivate init(_ popup: PopcueModel.Popup, of key: Key) {
    let labels = stride(from: 0, to: popup.actions.count, by: 2).map { (popup.actions[$0], popup.actions[$0 + 1]) }
    self.init(
      identifier: key.id.text, title: popup.summary, body: popup.body,
      buttons: labels.filter { $0.0 != Popup.defaultKey }.map(\.1), hasSound: popup.carriesSound)
  }
}

extension ScriptedDesktop.Debt {
  fileprivate var complaint: String {
    switch self {
    case .presentation: "the delegate's willPresent has not returned, or has not called its completion handler"
    case .response: "a response has not been handled: keep the delegate, and have it call its completion handler"
    }
  }
}
