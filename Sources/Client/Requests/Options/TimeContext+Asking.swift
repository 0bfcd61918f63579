package import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

// A phrase has one reading, or the person is asked. Each reading that is offered has first been tried.
extension TimeContext {
  /// A short choice is read at a glance.
  private static let mostReadings = 6
  /// A spelling that settles one doubt may raise another, as in "next friday at 4".
  private static let mostDoubts = 3

  /// `text`, or if `meaning` refuses it with advice, the spelling that the person chooses in its place.
  ///
  /// With nobody to ask, it throws the refusal, which then offers only the spellings that `meaning` takes. An
  /// answer is only a spelling that is read again, so nothing is offered that does not work, and all front ends agree.
  package func clarify(_ text: String, meaning: (String) throws -> Advice.Meaning) throws -> String {
    var text = text
    var question: Failure?
    while let failure = Failure.catching({ _ = try meaning(text) }) {
      let tried = Self.tryingAdvice(of: failure, meaning).quotingWords(typed: text)
      // An answer that cannot be read leaves the question open.
      if tried.advice != nil || question == nil { question = tried } else { question?.advice?.reason = tried.message }
      guard let advice = question?.advice, let answer = asker?(advice) else { throw question ?? tried }
      text = answer
    }
    return text
  }

  /// The timing and the options, with one reading for each time in them. It refuses a timing with no date to come.
  package func clarify(_ timing: Timing?, _ given: Options) throws -> (timing: Timing?, options: Options) {
    let options = try clarifyBounds(given)
    guard let timing, let spelling = timing.spelling else { return (timing, options) }
    return (
      timing.respelled(try clarify(spelling) { try Advice.Meaning(meaning(of: timing.respelled($0), options)) }),
      options
    )
  }

  /// The options, with one reading for `--from` and for `--until`.
  package func clarifyBounds(_ given: Options) throws -> Options {
    var options = given
    for option in [Option.from, .until] {
      guard let spelling = given[option] else { continue }
      let clear = try option.reading {
        try clarify(spelling) { spelling in
          let reading = try bound(option, spelled: spelling, options)
          if let doubt = reading.doubt { throw Failure(doubt, about: spelling) }
          return Advice.Meaning(describe(reading.moment.instant(in: zone)))
        }
      }
      options = options.without([option])
      options.given.append((option, clear))
    }
    return options
  }

  /// Its first date and how it goes on, in words. Throws unless it has one reading and a date to come.
  func meaning(of timing: Timing, _ options: Options, setting: Setting = .alone) throws -> String {
    var schedule = Schedule()
    let notes = try plan(&schedule, timing, options, setting: setting)
    if let doubt = notes.doubt { throw Failure(doubt, about: timing.spelling ?? "") }
    let start = (options.has(.dryRun) ? schedule.from : nil) ?? now
    try requireFuture(schedule, notes, from: start)
    let first = dates(of: schedule, from: now, count: 1).first
    let repeats = wording?.describeRepeats(of: schedule) ?? describeRepeats(of: schedule)
    return [first.map(describe), repeats].compactMap { $0 }.joined(separator: ", ")
  }

  private static func tryingAdvice(of failure: Failure, _ meaning: (String) throws -> Advice.Meaning) -> Failure {
    guard let advice = failure.advice, !advice.isQuestion else { return failure }
    var readings: [Advice.Reading] = []
    var lateness: Failure?
    func add(_ advice: Advice, depth: Int) {
      for spelling in advice.readings.map(\.spelling) where readings.count < mostReadings {
        switch Result.of({ try meaning(spelling) }) {
        case .success(let found) where !readings.contains(where: { $0.meaning == found }):
          readings.append(Advice.Reading(spelling, meaning: found))
        case .success: break
        case .failure(let inner) where inner.code == .neverFires: lateness = lateness ?? inner
        case .failure(let inner): if let next = inner.advice, depth < mostDoubts { add(next, depth: depth + 1) }
        }
      }
    }
    add(advice, depth: 1)
    // Which reading was meant does not matter if all of them have passed.
    if readings.isEmpty, failure.code != .neverFires, let lateness { return tryingAdvice(of: lateness, meaning) }
    var tried = failure
    tried.advice?.readings = readings
    if readings.isEmpty { tried.advice = nil }
    return tried
  }
}
