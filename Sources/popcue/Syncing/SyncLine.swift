import PopcueFiles
import PopcueModel
import PopcueRequests

/// One reminder of a synced file, read as `add` would read it.
struct SyncLine: Sendable {
  /// They are about one run of a command, not about a reminder.
  private static let unfitting: [Option] = [.wait, .timeout, .dryRun, .ifAny] + .common

  let number: Int
  private(set) var request: Request = Request()
  /// What may surprise its writer about its time or its sound.
  private(set) var warnings: [String] = []

  init(_ text: String, number: Int, of file: String, app: String, time: TimeContext) throws {
    self.number = number
    try Limits.check(text, "line", bytes: 2 * Limits.bodyBytes)
    let command = try Command.named("add")
    let words = try LineWord.words(in: text, for: command)
    let invocation = try Invocation(words.map(\.text), for: command)
    var options = invocation.options
    if let option = Self.unfitting.first(where: options.has) {
      throw Failure(.invalid, "\(option.spelling) does not go in a file")
    }
    try require(options[.body] != "-", "a file has no standard input for '--body -'")
    options.given = options.given.map { ($0, $0 == .on ? LineWord.straightened($1) : $1) }

    let reminder = try Self.reminder(of: invocation, quoted: Set(words.filter(\.isQuoted).map(\.text)))
    request.key.app = app
    request.content.title = reminder.title
    request.content.body = options[.body] ?? ""
    try request.applyToReminder(options)
    warnings = try time.pinned(by: options).plan(&request.schedule, reminder.timing, options).warnings
    if let absence = request.content.sound?.absenceInWords { warnings.append(absence) }
    request.created = time.now
    let bounds = [Option].bounds.map { options[$0] ?? "" }
    request.becomeLine(
      of: file, text: LineWord.straightened(words.map(\.text).joined(separator: " ")),
      timeText: LineWord.straightened(([reminder.spelling] + bounds).joined(separator: "\n")).lowercased())
    try request.validate()
    _ = try request.content.openFiles()
  }

  /// Quoted words are the title, unless the time is among them.
  private static func reminder(of invocation: Invocation, quoted: Set<String>) throws -> Reminder {
    let plain = invocation.operands
    let dashes = invocation.operandsBeforeDashes
    let marked = plain.enumerated().map { index, word in
      let canBeMarked = quoted.contains(word) && !LineWord.straightened(word).contains("\"")
      return canBeMarked && (dashes == 0 || index < dashes ?? .max) ? "\"\(word)\"" : word
    }
    if marked != plain, let reminder = try? Reminder(marked, beforeDashes: dashes, invocation.options) {
      return reminder
    }
    do { return try Reminder(plain, beforeDashes: dashes, invocation.options) } catch var failure as Failure {
      // Its advice is quoted for a shell, but will be pasted into the file.
      failure.description = failure.description.pieces(around: #"'\''"#).joined(separator: "'")
      throw failure
    }
  }
}
