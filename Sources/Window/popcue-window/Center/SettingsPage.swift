import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueWindowModel

/// Quiet hours, the defaults of reminders, calendars, the phone, apps, subscriptions and backups.
@MainActor final class SettingsPage {
  private static let appsAtOnce = 30

  private let layout = Layout(PackageResources.settings_ui)
  private let preferences: Preferences
  private let window: Window
  private let calendars: Container
  private let apps: Container
  private let subscriptions: Container
  private let daily: Toggle
  private let hours: Field
  private let hoursQuestion: QuestionBox
  private let sound: Picker<String>
  private let snooze: Picker<Span>
  private let subscribing: ServerFields
  private let phone: PhoneRows
  private let backups: BackupRows
  private var sourceRows: [SourceRow] = []
  private var appRows: [AppRow] = []
  private var appCount = appsAtOnce
  private var shownSubscriptions: [String] = []
  private var shownHours: String?

  init(in bin: Bin, of window: Window, preferences: Preferences) {
    self.preferences = preferences
    self.window = window
    calendars = layout["calendars"]
    apps = layout["apps"]
    subscriptions = layout["subscriptions"]
    daily = layout["daily"]
    hours = layout["hours"]
    hoursQuestion = QuestionBox(layout["hours-question"])
    sound = layout["default-sound"]
    snooze = layout["snooze"]
    subscribing = ServerFields(
      in: layout["subscriptions"], title: tr("Subscribe to a topic’s address"), verb: tr("Subscribe"),
      submit: preferences.subscribe)
    phone = PhoneRows(in: layout, of: window, phone: preferences.phone)
    backups = BackupRows(in: layout, of: window, backups: preferences.backups)
    bin.hold(layout["page"])

    (layout["show-more"] as Button).onClick { [self] in
      appCount += Self.appsAtOnce
      update()
    }
    let addCalendar: Button = layout["add-calendar"]
    addCalendar.name(tr("Add a Calendar"))
    addCalendar.onClick {
      CalendarWindow(CalendarForm(), preferences: preferences.calendars).window.present(over: window)
    }
    (layout["spell"] as Button).onClick { preferences.spellCommand.run() }
    daily.onChange { preferences.setDailyHours($0 ? preferences.dailyHours : nil) }
    hours.onReturn { [self] in setHours(hours.text) }
    hours.onChange { [self] _ in hoursQuestion.show(nil) }
    hoursQuestion.onAnswer = { [self] spelling in
      hours.text = spelling
      setHours(spelling)
    }
    sound.offer(preferences.sounds) { preferences.defaultSound = $0 }
    snooze.offer(preferences.snoozeLengths) { preferences.snoozeLength = $0 }
    (layout["play"] as Button).onClick(preferences.playDefaultSound)
  }

  private func setHours(_ spelling: String) {
    let failure = preferences.setDailyHours(spelling)
    let question = failure.flatMap(Question.init)
    hours.style("error", if: failure != nil && question == nil)
    hoursQuestion.show(question)
    hoursQuestion.focus()
  }

  func update() {
    updateCalendars()
    updateApps()
    updateSubscriptions()
    phone.update()
    backups.update()
    sound.show(preferences.sounds)
    sound.select(preferences.defaultSound)
    snooze.show(preferences.snoozeLengths)
    snooze.select(preferences.snoozeLength)
    (layout["quiet"] as TitledRow).show(subtitle: preferences.quietInWords)
    (layout["spell"] as Button).title = preferences.spellCommand.title
    daily.isOn = !preferences.quiet.ranges.isEmpty
    // What is being typed stays, unless the hours themselves have changed.
    if shownHours != preferences.dailyHours {
      hours.text = preferences.dailyHours
      hours.style("error", if: false)
    }
    shownHours = preferences.dailyHours
  }

  private func updateCalendars() {
    let statuses = preferences.calendars.sources
    if sourceRows.map(\.status.id) != statuses.map(\.id) {
      calendars.removeAll()
      sourceRows = statuses.map { status in
        sourceRows.first { $0.status.id == status.id }
          ?? SourceRow(status, preferences: preferences.calendars, window: window)
      }
      for row in sourceRows { calendars.append(row.widget) }
    }
    for (row, status) in zip(sourceRows, statuses) { row.show(status) }
  }

  /// Rows are kept where they can be, and with them the focus and what is unfolded.
  private func updateApps() {
    let statuses = preferences.apps.prefix(appCount)
    if !appRows.elementsEqual(statuses, by: { $0.id == $1.app.id }) {
      apps.removeAll()
      appRows = statuses.map { status in
        appRows.first { $0.id == status.app.id } ?? AppRow(status.app.id, preferences: preferences)
      }
      for row in appRows { apps.append(row.widget) }
    }
    for (row, status) in zip(appRows, statuses) { row.show(status) }
    (layout["more-apps"] as Widget).isVisible = preferences.apps.count > appCount
  }

  private func updateSubscriptions() {
    let looks = preferences.subscriptions
    guard looks.map(\.spoken) != shownSubscriptions else { return }
    shownSubscriptions = looks.map(\.spoken)
    subscriptions.removeAll()
    for look in looks {
      let layout = Layout(PackageResources.subscription_ui)
      let row: TitledRow = layout["row"]
      let remove: Button = layout["remove"]
      row.show(title: look.title)
      row.show(subtitle: look.detail)
      (layout["icon"] as Icon).show(look.icon)
      remove.isVisible = look.remove != nil
      remove.name(tr("Unsubscribe from \(look.title)"))
      remove.onClick { look.remove?.run() }
      subscriptions.append(row)
    }
  }

}
