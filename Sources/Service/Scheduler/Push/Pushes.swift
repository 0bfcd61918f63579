internal import PopcueBasics
internal import PopcueModel

/// Does what an APNs payload asks of its app: looks up its strings and sound, wakes it, and has its extension run.
final class Pushes {
  /// An app with this many responses waiting is not woken, since more would keep a person's answers from being offered.
  private static let mostWaiting = 40

  private let showings: Showings
  private let extensions: ExtensionRegistry
  private let outbox: ResponseOutbox
  private let apps: AppRegistry
  private let history: HistoryLog
  private let environment: any HostEnvironment
  private let turn: Turn
  @Undoable private var wakings: [AppID: Allowance]

  init(
    showings: Showings, extensions: ExtensionRegistry, outbox: ResponseOutbox, apps: AppRegistry, history: HistoryLog,
    environment: any HostEnvironment, turn: Turn
  ) {
    self.showings = showings
    self.extensions = extensions
    self.outbox = outbox
    self.apps = apps
    self.history = history
    self.environment = environment
    self.turn = turn
    _wakings = Undoable([:], in: turn)
  }

  /// Shows a push, wakes its app, or both. Returns the serial of the push's history entry.
  @discardableResult
  func deliver(_ pushed: Occurrence) throws -> Int {
    guard let options = pushed.request.pushOptions else { return try showings.deliver(pushed) }
    let app = try apps.app(pushed.request.key.app)
    let isSilent = pushed.request.content.isEmpty
    let refusal = try options.wakesApp ? wake(app, with: pushed.request) : nil
    var occurrence = pushed
    guard !isSilent else {
      occurrence.request.content.title = tr("Silent push")
      return try history.record(.suppressed, of: occurrence, because: refusal ?? Cause(.inBackground)).serial
    }
    occurrence.request = localized(pushed.request, options, for: app)
    occurrence.request.startsApp = apps.canLaunch(app) ? true : nil
    // As on Apple's systems, an extension gets only a push that has an alert.
    let manifest = try options.isMutable && pushed.request.content.hasText ? extensions.service(of: app.id) : nil
    let isUsable = manifest != nil && manifest?.fault == nil
    let serial = try showings.deliver(occurrence, transformation: isUsable ? Transformation.extensionTime : nil)
    let unusable = manifest?.fault.map { Cause(.extensionUnusable, detail: $0).about(manifest?.id.text ?? "") }
    try history.amend(serial) { $0.faults = [refusal, unusable].compactMap { $0 } }
    if let manifest, isUsable { turn.perform(.transform(serial: serial, manifest)) }
    return serial
  }

  func clockWasSet() {
    wakings = [:]
  }

  /// Hands a push to its app in the background. Returns the cause if the app does not get the push.
  private func wake(_ app: App, with request: Request) throws -> Cause? {
    guard app.takesResponses || outbox.client(of: app.id) != nil || apps.canLaunch(app) else {
      return Cause(.noReceiver)
    }
    wakings = wakings.filter { !$0.value.isRested(at: turn.now) }
    guard try outbox.waitingCount(app: app.id) < Self.mostWaiting,
      wakings[app.id, default: Allowance(burst: 30, thenEvery: .seconds(20))].take(at: turn.now)
    else { return Cause(.backgroundPaced) }
    var response = Response(Answer(.push), to: app.id, at: turn.now, activationToken: nil)
    response.request = request
    response.isForeground = false
    try outbox.keep(response)
    return nil
  }

  /// The push with its app's own strings and sound, or as it came if those would make it invalid.
  private func localized(_ pushed: Request, _ options: PushOptions, for app: App) -> Request {
    var request = pushed
    options.localize(&request.content) { environment.translation(of: $0, for: app) }
    if let name = options.soundName, var sound = request.content.sound, sound.file == nil {
      sound.file = environment.soundFile(named: name, for: app)
      if sound.file != nil || !environment.hasThemedSound(named: sound.name) { sound.name = "" }
      request.content.sound = sound
    }
    return Failure.catching(request.validate) == nil ? request : pushed
  }
}
