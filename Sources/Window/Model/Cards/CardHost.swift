package import PopcueBasics
package import PopcueExtensions
internal import PopcueModel
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// All that is drawn for one extension.
package struct CardLook: Equatable, Sendable {
  package var card: CardElement?
  /// In place of a card, or below it.
  package var note: String = ""
  package var fault: String = ""
  package var isWaiting: Bool = false
  /// Its extension is there to hear the controls.
  package var isLive: Bool = false
}

/// One extension's card and process, whatever its point. A point adds the meaning of the other keys.
@MainActor package final class CardHost {
  /// Between two drawings. A card that is overtaken meanwhile is never drawn.
  private static let drawingPauses: ClosedRange<Span> = .milliseconds(80)...(.seconds(1))
  private static let frame: Span = .milliseconds(20)

  /// For the view.
  package var onRedraw: () -> Void = {}
  var onMessage: (CardMessage) -> Void = { _ in }
  /// It has exited or failed.
  var onEnd: () -> Void = {}
  /// What it has said is about to be drawn. Unlike `onMessage`, this is paced.
  var onDrawing: () -> Void = {}
  /// Given a card and its extension's folder, returns the card as it can be shown once that folder has gone.
  var keep: (CardElement, _ folder: String) -> CardElement? = { _, _ in nil }

  var manifest: Manifest
  var isConcealed: Bool { didSet { if isConcealed != oldValue { onRedraw() } } }
  private(set) var isRunning = false
  /// Counts what the user has done in the card.
  private(set) var gestureCount = 0

  private let service: any ServiceAccess
  private var conversation: Conversation?
  private var folder = ""
  private var card: CardElement?
  private var keptCard: CardElement?
  private var values = ControlValues()
  private var fault: Cause?
  private var remarks = Remarks()
  private var hasAnswered = false
  private var hasComplained = false
  private var isCardNew = false
  private var isPausing = false
  private var needsRedraw = false
  /// Counts starts and stops. What an earlier run says is dropped.
  private var run = 0
  /// Counts the answers that have been waited for.
  private var wait = 0
  private var isWaiting = false

  /// `lastCard` shows until the extension sends one.
  init(_ status: ExtensionStatus, lastCard: CardElement? = nil, service: any ServiceAccess) {
    manifest = status.manifest
    isConcealed = status.isConcealed
    self.service = service
    card = lastCard
    if let lastCard { values.take(lastCard) }
  }

  deinit {
    conversation?.stop()
  }

  package var hasFailed: Bool { fault != nil }

  package var look: CardLook {
    guard !isConcealed else { return CardLook(note: tr("Hidden while the screen is locked")) }
    var look = CardLook(card: card.map(values.applied), isWaiting: isWaiting && card == nil)
    look.isLive = isRunning && hasAnswered
    look.fault = fault.map { "\(manifest.name.inQuotes): \($0.inWords)" } ?? ""
    if card == nil, hasAnswered, fault == nil, manifest.point == .widget { look.note = tr("Nothing to show") }
    return look
  }

  /// The user has pressed, chosen or typed something.
  package func changed(_ id: String, to value: Value?, isSubmitted: Bool = false) {
    if let value { values.userSet(id, to: value) }
    gestureCount += 1
    send(.control(id, value, isSubmitted: isSubmitted))
  }

  /// A picture or a player cannot be shown. The rest of the card stays.
  package func complain(_ failure: Failure) {
    guard hasAnswered, !hasComplained else { return }
    hasComplained = true
    report(Cause(.extensionNonsense, detail: failure.description))
  }

  /// Sends the event, to a new process if need be, and waits for the point's answer.
  func ask(_ event: HostEvent) {
    guard let point = manifest.point, manifest.fault == nil else {
      return fail(Cause(.extensionUnusable, detail: manifest.fault ?? ""))
    }
    if !isRunning { start() }
    send(event)
    isWaiting = isRunning
    wait += 1
    service.after(point.patience) { [weak self, wait] in
      guard let self, wait == self.wait, isWaiting else { return }
      timeOut(tr("no \(point.expectedAnswer) came in \(point.patience.inWords)"))
    }
    onRedraw()
  }

  func send(_ event: HostEvent) {
    if isRunning { conversation?.send(event, values: values.current) }
  }

  func stop() {
    keepNewCard()
    card = keptCard.take() ?? card
    conversation.take()?.stop()
    run += 1
    isRunning = false
    isWaiting = false
  }

  /// Fails it for its silence, once the conversation has found the cause. `missed` says what did not come.
  func timeOut(_ missed: String) {
    if isRunning { conversation?.timeOut(missed) }
  }

  /// A widget keeps its last card. Any other card goes with its extension.
  func fail(_ cause: Cause) {
    stop()
    fault = cause
    if manifest.point != .widget { card = nil }
    report(cause)
    onRedraw()
    onEnd()
  }

  private func start() {
    stop()
    fault = nil
    remarks = Remarks()
    hasAnswered = false
    hasComplained = false
    do {
      conversation = try Conversation(manifest, in: service.setting) { [weak self, service, run] news in
        service.post { [weak self] in if run == self?.run { self?.heard(news) } }
      }
      isRunning = true
    } catch {
      fail(Cause(.extensionUnusable, detail: Failure(error).description))
    }
  }

  private func heard(_ news: Conversation.News) {
    switch news {
    case .started(let place):
      folder = place
    case .said(let message):
      take(message)
    case .ended(let cause):
      // One that has said its piece may leave.
      guard cause.code == .extensionStopped, cause.number == 0, hasAnswered else {
        return fail((hasAnswered ? cause.afterAnswer : cause).adding(remarks))
      }
      isRunning = false
      isWaiting = false
      redrawSoon()
      onEnd()
    }
  }

  private func take(_ message: CardMessage) {
    if let new = message.card {
      // A title or actions may come just ahead of the first card, which the user is waiting for.
      if card == nil { isPausing = false }
      isCardNew = true
      card = new
      values.take(new)
    }
    let remarkCount = remarks.all.count
    remarks.add(message.remarks)
    let isAnswer = manifest.point.map(message.answers) == true
    let isNews = hasAnswered ? remarks.all.count > remarkCount : isAnswer
    if isNews, message.result != .failed, !hasComplained { report(remarks.cause) }
    if isAnswer {
      hasAnswered = true
      isWaiting = false
    }
    onMessage(message)
    redrawSoon()
  }

  private func redrawSoon() {
    needsRedraw = true
    guard !isPausing else { return }
    needsRedraw = false
    isPausing = true
    let start = SystemClock.uptime
    keepNewCard()
    onDrawing()
    onRedraw()
    // By then it has been laid out. A costly card waits longer, so that it takes only a share of the window's time.
    service.after(Self.frame) { [weak self, service] in
      let pause = (SystemClock.uptime - start) * 4
      service.after(min(max(Self.drawingPauses.lowerBound, pause), Self.drawingPauses.upperBound)) { [weak self] in
        self?.isPausing = false
        if self?.needsRedraw == true { self?.redrawSoon() }
      }
    }
  }

  private func keepNewCard() {
    if isCardNew, let card { keptCard = keep(card, folder) }
    isCardNew = false
  }

  /// For `popcue extensions`.
  private func report(_ failure: Cause?) {
    var report = ExtensionReport()
    report.id = manifest.id
    report.failure = failure
    service.call(Interface.reportExtension, report) { _ in }
  }
}
