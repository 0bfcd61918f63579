package import PopcueModel
internal import PopcueRequests
internal import PopcueTime

/// A reminder as typed in one line, in the words that `popcue add` takes: "Tea in 4m", "tomorrow 9am Dentist".
package struct ReminderDraft {
  package static let examples: [String] = ["Tea in 4 minutes", "Dentist tomorrow 9am", "Stand-up every weekday 9:30"]

  /// `nil` until the line has both a title and a future date.
  package private(set) var request: Request?
  package private(set) var preview: Preview = Preview(
    hint: "Add a time, such as “in 10m”, “friday 5pm” or “every day 8:00”")

  private let text: String
  private let settings: Settings
  /// As much as has been understood, which may be only the time.
  private var partial: Request?

  /// `settings` are those of Popcue's own app.
  package init(_ text: String, time: LocalTime, settings: Settings = Settings()) {
    self.text = text.trimmed
    self.settings = settings
    do { try understand(time) } catch { preview = Preview(Failure(error)) }
  }

  /// For going on in the editor.
  package func form(time: LocalTime) -> ReminderForm {
    (request ?? partial).map { ReminderForm(adding: $0, time: time) }
      ?? ReminderForm(title: text, time: time, settings: settings)
  }

  private mutating func understand(_ time: LocalTime) throws {
    var words = text.split(whereSeparator: \.isWhitespace).map(String.init)
    let dashes = words.firstIndex(of: "--")
    let timeWords = words.prefix(dashes ?? words.count)
    if let option = timeWords.first(where: { $0.removingPrefix("--")?.first?.isLetter == true }) {
      throw Failure(.invalid, "\(option.quoted) is for the command line. Details has the same choices.")
    }
    guard let sentence = try Sentence(timeWords.joined(separator: " ")) else { return }
    let context = time.context
    var new = Request.newReminder.following(settings)
    let notes = try context.plan(&new.schedule, Timing(sentence.spelling, as: sentence.grammar), Options())
    try context.requireFuture(new.schedule, notes, from: time.now)
    preview = Preview(of: new, dates: context.dates(of: new.schedule, from: time.now, count: 3), time: time)
    preview.warnings += notes.warnings.map(\.asSentence)
    partial = new
    if let dashes { words.remove(at: dashes) }
    guard !sentence.title.isEmpty || words.count > timeWords.count else {
      preview.hint = "Add a title"
      return
    }
    new.content.title = try Reminder(words, beforeDashes: dashes, Options()).title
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
