internal import PopcueBasics

extension ShowingLife {
  /// The name of a state, without its data. The store is searched by it.
  package enum Stage: String, Choice {
    case due, transforming, overdue, backlogged
    case awaitingApp = "awaiting-app"
    case queued, locked
    case awaitingServer = "awaiting-server"
    case awaitingQuietEnd = "awaiting-quiet-end"
    case retrying, batching, shown, folded, evicted, listed, hushed
  }

  /// The coarser name that the D-Bus interface and format 1 know a state by.
  package enum Phase: String, Choice { case waiting, shown, folded, evicted, listed }

  package var stage: Stage {
    switch state {
    case .due: .due
    case .transforming: .transforming
    case .overdue: .overdue
    case .backlogged: .backlogged
    case .awaitingApp: .awaitingApp
    case .queued: .queued
    case .held(.unlock, _): .locked
    case .held(.server, _): .awaitingServer
    case .held(.quietEnd, _): .awaitingQuietEnd
    case .held(.retry, _): .retrying
    case .held(.batch, _): .batching
    case .shown: .shown
    case .folded: .folded
    case .evicted: .evicted
    case .listed: .listed
    case .hushed: .hushed
    }
  }

  package var phase: Phase { stage == .hushed ? .listed : Phase(rawValue: stage.rawValue) ?? .waiting }

  mutating func map(_ field: inout FieldMap) {
    var flat = field.isReading ? Fields() : Fields(self)
    flat.map(&field)
    if field.isReading { self = flat.life }
  }

  /// A life as plain keys: those of format 1, and `stage` for what they cannot tell apart.
  private struct Fields {
    var stage: Stage?
    var phase: Phase = .waiting
    var awaitsApp = false
    var heldUntil: Instant?
    var popup: Int?
    var session = 0
    var revision = 0
    var hasBeenShown = false
    var failedAttempts = 0

    init() {}

    init(_ life: ShowingLife) {
      stage = life.stage
      phase = life.phase
      awaitsApp = stage == .awaitingApp
      heldUntil = stage == .locked ? .latest : life.deadline
      popup = life.popup?.number
      session = life.popup?.session ?? 0
      revision = life.revision
      hasBeenShown = life.hasBeenShown
      failedAttempts = life.failedAttempts
    }

    mutating func map(_ field: inout FieldMap) {
      field("stage", &stage)
      field.always("phase", &phase)
      field("awaits-app", &awaitsApp)
      field("held-until", &heldUntil)
      field("popup", &popup)
      field("popup-session", &session)
      field("revision", &revision)
      field("has-been-shown", &hasBeenShown)
      field("failed-attempts", &failedAttempts)
    }

    var life: ShowingLife {
      ShowingLife(state: state, revision: revision, hasBeenShown: hasBeenShown, failedAttempts: max(0, failedAttempts))
    }

    private var state: State {
      let id = popup.map { PopupID(number: $0, session: session) }
      let deadline = heldUntil ?? .epoch
      return switch stage ?? impliedStage {
      case .due: .due
      case .transforming: .transforming(deadline: deadline)
      case .overdue: .overdue
      case .backlogged: .backlogged
      case .awaitingApp: .awaitingApp(deadline: deadline)
      case .queued: .queued(id)
      case .locked: .held(.unlock, id)
      case .awaitingServer: .held(.server, id)
      case .awaitingQuietEnd: .held(.quietEnd, id)
      case .retrying: .held(.retry(deadline), id)
      case .batching: .held(.batch(deadline), id)
      case .shown: id.map { .shown($0, expiry: heldUntil) } ?? .queued(nil)
      case .folded: .folded
      case .evicted: .evicted(expiry: heldUntil)
      case .listed: .listed(id)
      case .hushed: .hushed
      }
    }

    private var impliedStage: Stage {
      if let stage = Stage(rawValue: phase.rawValue) { return stage }
      guard let heldUntil else { return .queued }
      if awaitsApp { return .awaitingApp }
      return heldUntil == .latest ? .locked : .retrying
    }
  }
}
