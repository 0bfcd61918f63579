internal import PopcueBasics
internal import PopcueModel
package import PopcuePhrases
package import PopcueTime

/// The title and the time in the operands of `add`, a line of a synced file, or the centre's field.
package struct Reminder {
  /// The operands of `add`, parted at `--`.
  package struct Line {
    /// What holds the time.
    package var sentence: String
    /// What follows `--`, and is a title whatever it says.
    let rest: [String]

    package init(_ operands: [String], beforeDashes: Int?) {
      // With words before it, `--` starts the title. With none, it only ends the options.
      let count = beforeDashes.flatMap { $0 > 0 ? $0 : nil } ?? operands.count
      sentence = operands.prefix(count).joined(separator: " ")
      rest = Array(operands.dropFirst(count))
    }
  }

  /// It may be empty.
  package let title: String
  /// Those that were given, after those that the sentence spells out.
  package let options: Options
  private let sentence: Sentence

  package var spelling: String { sentence.spelling }
  package var timing: Timing {
    sentence.isCycle ? .cycle(sentence.spelling) : Timing(sentence.spelling, as: sentence.grammar)
  }
  package var setting: Setting { sentence.setting }

  /// `nil` if the line has no time in it. The time itself is not read yet.
  package init?(_ line: Line, _ given: Options, home: Zone) throws {
    guard let sentence = try Sentence(line.sentence, home: home) else { return nil }
    self.sentence = sentence
    let isUntitled = sentence.isCycle && !line.rest.isEmpty && (try? Cycle(spelling: line.sentence)) != nil
    title = ((isUntitled ? [] : [sentence.title]) + line.rest).filter { !$0.isEmpty }.joined(separator: " ")
    if sentence.grammar != .rule, let option = [Option.until, .times].first(where: given.has) {
      throw Failure(
        .invalid, tr("\(option.spelling) goes with a time that repeats, and \(sentence.spelling.quoted) does not"))
    }
    let extras = sentence.extras

    var options = given
    options.given.insert(
      contentsOf: extras.links.map { (.open, "Open=" + $0) } + extras.warnings.map { (.before, $0) }
        + (extras.nag.map { [(.nag, $0)] } ?? []), at: 0)
    if extras.countsFromDone { options.given.append((.afterDone, "")) }
    if sentence.asksForAlarm, line.rest.isEmpty, !given.has(.noSound) { options.given.append((.alarm, "")) }
    self.options = options
  }

  /// One that has both a title and a time.
  package static func whole(_ line: Line, _ options: Options, home: Zone) throws -> Reminder {
    guard let reminder = try Reminder(line, options, home: home) else {
      throw Failure(
        .invalid, tr("\(line.sentence.quoted) has no time in it. Add one, such as 'in 10m' or 'friday 5pm'."))
    }
    try require(!reminder.title.isEmpty, tr("\(line.sentence.quoted) is all time. Add a title."))
    return reminder
  }

  /// Its date and what else it spells out, in words. Any advice in a failure spells the whole sentence.
  fileprivate func meaning(_ time: TimeContext) throws -> String {
    do {
      let warnings = sentence.extras.warnings
      var parts = [try time.meaning(of: timing, options, setting: setting)]
      if !warnings.isEmpty { parts.append(tr("warns \(warnings.map(\.withLocalUnits).inWords) before")) }
      if let nag = sentence.extras.nag { parts.append(tr("nags every \(nag.withLocalUnits)")) }
      return parts.joined(separator: ", ")
    } catch var failure as Failure {
      failure.advice = failure.advice?.respelled(by: sentence.spelling(withTime:))
      throw failure
    }
  }
}

extension TimeContext {
  /// The line with a sentence that has one reading, and a date to come if it has a title and a time at all.
  ///
  /// A line that is still being typed may get its title later, so its time is asked about without one.
  package func clarify(_ line: Reminder.Line, _ options: Options, isDraft: Bool = false) throws -> Reminder.Line {
    var line = line
    line.sentence = try clarify(line.sentence) { sentence in
      var trial = line
      trial.sentence = sentence
      guard let reminder = try Reminder(trial, options, home: systemZone), isDraft || !reminder.title.isEmpty else {
        try require(sentence == line.sentence, tr("\(sentence.quoted) needs both a title and a time"))
        return Advice.Meaning("")
      }
      return Advice.Meaning(try reminder.meaning(self), title: reminder.title)
    }
    return line
  }
}
