internal import PopcueBasics

extension ShowingLife {
  /// The name of a state, without the state's data. The store looks showings up by stage.
  package enum Stage: String, NamedCase {
    case due, transforming, overdue, replayed
    case awaitingApp = "awaiting-app"
    case queued, locked
    case awaitingServer = "awaiting-server"
    case awaitingQuietEnd = "awaiting-quiet-end"
    case retrying, batching, shown, folded, evicted, listed, hushed
  }

  package var stage: Stage {
    switch state {
    case .due: .due
    case .transforming: .transforming
    case .overdue: .overdue
    case .replayed: .replayed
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

  mutating func map(_ field: inout FieldMap) {
    var flat = field.isReading ? Fields() : Fields(self)
    flat.map(&field)
    if field.isReading { self = flat.life }
  }

  /// A ``ShowingLife`` as the flat fields that are stored.
  private struct Fields {
    /// A stage that only a newer version knows is read as `listed`, in which a showing can still be answered.
    var stage: Stage = .listed
    var deadline: Instant?
    var popup: Int?
    var session = 0
    var revision = 0
    var hasBeenShown = false
    var failedAttempts = 0

    init() {}

    init(_ life: ShowingLife) {
      stage = life.stage
      deadline = life.deadline
      popup = life.popup?.number
      session = life.popup?.session ?? 0
      revision = life.revision
      hasBeenShown = life.hasBeenShown
      failedAttempts = life.failedAttempts
    }

    mutating func map(_ field: inout FieldMap) {
      field.always("stage", &stage)
      field("deadline", &deadline)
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
      let date = deadline ?? .epoch
      return switch stage {
      case .due: .due
      case .transforming: .transforming(deadline: date)
      case .overdue: .overdue
      case .replayed: .replayed
      case .awaitingApp: .awaitingApp(deadline: date)
      case .queued: .queued(id)
      case .locked: .held(.unlock, id)
      case .awaitingServer: .held(.server, id)
      case .awaitingQuietEnd: .held(.quietEnd, id)
      case .retrying: .held(.retry(date), id)
      case .batching: .held(.batch(date), id)
      case .shown: id.map { .shown($0, expiry: deadline) } ?? .queued(nil)
      case .folded: .folded
      case .evicted: .evicted(expiry: deadline)
      case .listed: .listed(id)
      case .hushed: .hushed
      }
    }

  }
}
