internal import PopcueBasics
package import PopcueModel
internal import PopcueRequests
internal import PopcueTime

/// A reminder as typed in one line, in the words that `popcue add` takes: "Tea in 4m", "tomorrow 9am Dentist".
package struct ReminderDraft {
  package static var examples: [String] {
    [
      // TRANSLATORS: A click types this example. Keep its time in English, unless Popcue reads times in your language.
      tr("Tea in 4 minutes"),
      // TRANSLATORS: A click types this example. Keep its time in English, unless Popcue reads times in your language.
      tr("Dentist tomorrow 9am"),
      // TRANSLATORS: A click types this example. Keep its time in English, unless Popcue reads times in your language.
      tr("Stand-up every weekday 9:30"),
    ]
  }

  /// `nil` until the line has both a title and a future date.
  package private(set) var request: Request?
  package private(set) var preview: Preview = Preview(
    hint: tr("Add a time, such as “in 10m”, “friday 5pm” or “every day 8:00”"))

  private let text: String
  private let settings: Settings
  private let list: String
  /// As much as has been understood, which may be only the time.
  private var partial: Request?

  /// `settings` are those of Popcue's own app.
  package init(_ text: String, in list: String = "", time: LocalTime, settings: Settings = Settings()) {
    self.text = text.trimmed
    self.settings = settings
    self.list = list
    do { try understand(time) } catch { preview = Preview(Failure(error)) }
  }

  /// For going on in the editor.
  package func form(time: LocalTime) -> ReminderForm {
    (request ?? partial).map { ReminderForm(adding: $0, time: time) }
      ?? ReminderForm(title: text, list: list, time: time, settings: settings)
  }

  private mutating func understand(_ time: LocalTime) throws {
    let words = text.split(whereSeparator: \.isWhitespace).map(String.init)
    let dashes = words.firstIndex(of: "--")
    let timeWords = words.prefix(dashes ?? words.count)
    if let option = timeWords.first(where: { $0.removingPrefix("--")?.first?.isLetter == true }) {
      throw Failure(.invalid, tr("\(option.quoted) is for the command line. Details has the same choices."))
    }
    let line = Reminder.Line(Array(timeWords + words.dropFirst(timeWords.count + 1)), beforeDashes: dashes)
    do {
      try understand(time.context.clarify(line, Options(), isDraft: true), time)
    } catch var failure as Failure {
      // An answer takes the place of the whole text, so it brings the title after "--" along.
      let rest = dashes == 0 ? "" : words.dropFirst(timeWords.count).map { " " + $0 }.joined()
      for index in (failure.advice?.readings ?? []).indices { failure.advice?.readings[index].spelling += rest }
      // The editor shows its date before anything is saved, so it can start from the likeliest reading.
      partial = Question(failure).flatMap {
        ReminderDraft($0.answers[0].spelling, in: list, time: time, settings: settings).partial
      }
      throw failure
    }
  }

  private mutating func understand(_ line: Reminder.Line, _ time: LocalTime) throws {
    guard let reminder = try Reminder(line, Options(), home: time.zone) else { return }
    let context = time.context
    var new = Request.newReminder
    try new.apply(reminder.options)
    new.actions = new.arrangedForReminder(new.actions)
    new = new.following(settings)
    new.content.title = reminder.title
    new.list = list
    try context.plan(&new.schedule, reminder.timing, Options(), setting: reminder.setting)
    preview = Preview(of: new, dates: context.dates(of: new.schedule, from: time.now, count: 3), time: time)
    let schedule = new.schedule
    let extras = [
      new.content.alarmInWords?.asSentence,
      schedule.warningsInWords?.asSentence, schedule.nag.map { tr("Nags every \($0.abbreviated)") },
      new.linkButton.map { tr("Opens \(new.actions[$0].target)") },
    ]
    preview.then = [preview.then, extras.dotted].filter { !$0.isEmpty }.joined(separator: "\n")
    partial = new
    guard !reminder.title.isEmpty else {
      preview.hint = tr("Add a title")
      return
    }
    try new.validate()
    preview.title = new.content.title
    request = new
  }
}

extension Request {
  /// With the sound and the buttons that a reminder has by default.
  static var newReminder: Request {
    var request = Request()
    try? request.addReminderDefaults(leftOpenBy: Options())
    request.nonce = randomLetters(12)
    return request
  }
}
