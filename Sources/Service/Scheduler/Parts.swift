internal import PopcueStore

/// The parts of the scheduler. Each has only the store calls that it needs, and calls only parts that come before it.
final class Parts {
  let turn: Turn
  let environment: any HostEnvironment
  let history: HistoryLog
  let apps: AppRegistry
  let sources: SourceRegistry
  let holidays: HolidayBook
  let timetable: Timetable
  let rescheduler: Rescheduler
  let pauses: Pauses
  let closed: ClosedReminders
  let quiet: Quiet
  let phoneBook: PhoneBook
  let tapListener: TapListener
  let syncedLines: SyncedLines
  let linePlanner: LinePlanner
  let regions: RegionMonitor
  let orders: BulkOrders
  let admission: Admission
  let outbox: ResponseOutbox
  let server: ServerSession
  let queue: PopupQueue
  let showings: Showings
  let spotlight: Spotlight
  let sender: PopupSender
  let renewals: Renewals
  let answers: Answers
  let doneMarker: DoneMarker
  let alarms: Alarms
  let revisions: Revisions
  let summaries: Summaries
  let review: ShowingReview
  let transformations: Transformations
  let extensions: ExtensionRegistry
  let pushes: Pushes
  let reception: Reception
  let channels: Channels
  let eventReminders: EventReminders
  let phonePlanner: PhonePlanner
  let courier: Courier
  let taps: Taps
  let waker: Waker

  init(store: any SchedulerStore, environment: any HostEnvironment, turn: Turn) {
    self.turn = turn
    self.environment = environment
    history = HistoryLog(store: store, turn: turn)
    apps = AppRegistry(store: store, environment: environment, turn: turn)
    let zone = SystemZone(environment: environment, turn: turn)
    syncedLines = SyncedLines(store: store, turn: turn)
    sources = SourceRegistry(store: store, turn: turn)
    holidays = HolidayBook(store: store, turn: turn)
    let rows = PendingRows(
      store: store, history: history, zone: zone, syncedLines: syncedLines,
      daysOff: DaysOff(sources: sources, zone: zone, turn: turn), turn: turn)
    timetable = Timetable(store: store, rows: rows, holidays: holidays, history: history, zone: zone, turn: turn)
    rescheduler = Rescheduler(rows: rows, timetable: timetable, history: history, turn: turn)
    pauses = Pauses(rows: rows, timetable: timetable, rescheduler: rescheduler, history: history, turn: turn)
    closed = ClosedReminders(rows: rows, timetable: timetable, turn: turn)
    quiet = Quiet(store: store, timetable: timetable, apps: apps, turn: turn)
    phoneBook = PhoneBook(store: store, apps: apps, turn: turn)
    tapListener = TapListener(book: phoneBook, timetable: timetable, turn: turn)
    linePlanner = LinePlanner(lines: syncedLines, timetable: timetable, rescheduler: rescheduler, turn: turn)
    admission = Admission(store: store, timetable: timetable, apps: apps)
    outbox = ResponseOutbox(store: store, apps: apps, history: history, turn: turn)
    server = ServerSession(store: store, turn: turn)
    queue = PopupQueue(store: store, server: server, turn: turn)
    extensions = ExtensionRegistry(store: store, environment: environment, turn: turn)
    let mover = ShowingMover(
      store: store, apps: apps, history: history, server: server, timetable: timetable, turn: turn)
    let composer = PopupComposer(
      store: store, apps: apps, timetable: timetable, extensions: extensions, environment: environment, turn: turn)
    showings = Showings(
      store: store, mover: mover, apps: apps, history: history, outbox: outbox, server: server, quiet: quiet,
      closed: closed, phoneBook: phoneBook, timetable: timetable, turn: turn)
    spotlight = Spotlight(store: store, mover: mover, showings: showings, server: server, turn: turn)
    sender = PopupSender(
      store: store, mover: mover, showings: showings, composer: composer, apps: apps, history: history, server: server,
      quiet: quiet, spotlight: spotlight, tapListener: tapListener, timetable: timetable, turn: turn)
    renewals = Renewals(store: store, mover: mover, showings: showings, composer: composer, server: server, turn: turn)
    summaries = Summaries(
      store: store, mover: mover, showings: showings, apps: apps, quiet: quiet, history: history,
      environment: environment, timetable: timetable, turn: turn)
    answers = Answers(
      store: store, mover: mover, showings: showings, apps: apps, history: history, server: server,
      spotlight: spotlight, closedReminders: closed, extensions: extensions, environment: environment,
      timetable: timetable, outbox: outbox, summaries: summaries, turn: turn)
    doneMarker = DoneMarker(
      rows: rows, rescheduler: rescheduler, showings: showings, answers: answers, history: history, turn: turn)
    alarms = Alarms(
      store: store, mover: mover, showings: showings, apps: apps, history: history, server: server,
      environment: environment, turn: turn)
    revisions = Revisions(store: store, mover: mover, phoneBook: phoneBook, timetable: timetable, turn: turn)
    review = ShowingReview(
      store: store, mover: mover, showings: showings, composer: composer, apps: apps, server: server, turn: turn)
    transformations = Transformations(
      store: store, mover: mover, showings: showings, apps: apps, history: history, turn: turn)
    orders = BulkOrders(
      store: store, timetable: timetable, rescheduler: rescheduler, pauses: pauses, showings: showings, turn: turn)
    regions = RegionMonitor(store: store, timetable: timetable, orders: orders, turn: turn)
    pushes = Pushes(
      showings: showings, extensions: extensions, outbox: outbox, apps: apps, history: history,
      environment: environment, turn: turn)
    reception = Reception(
      pushes: pushes, showings: showings, timetable: timetable, apps: apps, history: history, turn: turn)
    channels = Channels(store: store, apps: apps, history: history, orders: orders, reception: reception, turn: turn)
    eventReminders = EventReminders(
      store: store, sources: sources, rows: rows, timetable: timetable, rescheduler: rescheduler, showings: showings,
      mover: mover, apps: apps, history: history, turn: turn)
    phonePlanner = PhonePlanner(
      store: store, book: phoneBook,
      composer: PhoneComposer(apps: apps, quiet: quiet, showings: showings, timetable: timetable, turn: turn),
      comingDates: ComingDates(rows: rows, timetable: timetable), showings: showings, mover: mover, history: history,
      environment: environment, turn: turn)
    courier = Courier(book: phoneBook, planner: phonePlanner, listener: tapListener, turn: turn)
    taps = Taps(book: phoneBook, rows: rows, showings: showings, answers: answers, history: history, turn: turn)
    waker = Waker(store: store, rescheduler: rescheduler, showings: showings, alarms: alarms, turn: turn)
  }
}
