package import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
internal import PopcueRequests
package import PopcueTime

/// A length that the editor offers in words, and takes typed.
package protocol SpelledLength: Hashable, Comparable, Sendable {
  init(spelling: String) throws
  var inWords: String { get }
}

extension Span: SpelledLength {}
extension CalendarSpan: SpelledLength {}

/// What the editor's controls hold.
package struct ReminderFields: Equatable, Sendable {
  package struct When: Equatable, Sendable {
    /// With `clock`, the date, or the start of a repeat.
    package var date: CivilDate
    package var clock: String
    package var repeats: RepeatPlan = RepeatPlan()

    /// Puts the answer to a question in the field that it was about.
    package mutating func respell(_ spelling: String) {
      if repeats.frequency == .inWords { repeats.words = spelling } else { clock = spelling }
    }

    /// The times of day in `clock`, in seconds. A repeat by days may have several.
    func times(_ time: LocalTime) throws -> [Int] {
      let takesSeveral = ![.never, .hourly].contains(repeats.frequency)
      let pieces = takesSeveral ? clock.replacing(" and ", with: ",").pieces(separatedBy: ",").map(\.trimmed) : [clock]
      return try pieces.indices.map { index in
        do { return try time.context.timeOfDay(spelled: pieces[index], inWords: time.clock) } catch var failure
          as Failure
        {
          // An answer takes the place of the whole field.
          for (number, reading) in (failure.advice?.readings ?? []).enumerated() {
            failure.advice?.readings[number].spelling = (pieces[..<index] + [reading.spelling] + pieces[(index + 1)...])
              .joined(separator: ", ")
          }
          throw failure
        }
      }
    }
  }

  package struct End: Equatable, Sendable {
    package enum Kind: CaseIterable, Sendable { case never, onDate, afterTimes }

    package var kind: Kind = .never
    package var date: CivilDate
    package var times: Int = 10
  }

  /// Lengths of time: some that are on offer, and one that is typed.
  package struct Lengths<Length: SpelledLength>: Equatable, Sendable {
    package let offered: [Length]
    package private(set) var chosen: Set<Length>
    package var other: String = "" {
      didSet { if isSingle, !other.isEmpty { chosen = [] } }
    }
    private let isSingle: Bool

    init(_ chosen: [Length], offering usual: [Length], isSingle: Bool = false) {
      self.chosen = Set(chosen)
      self.isSingle = isSingle
      offered = Set(chosen + usual).sorted()
    }

    package var inWords: String { ((try? all()) ?? chosen.sorted()).map(\.inWords).joined(separator: ", ") }

    /// Whether it is chosen.
    package subscript(span: Length) -> Bool {
      get { chosen.contains(span) }
      set {
        if isSingle, newValue {
          chosen = []
          other = ""
        }
        if newValue { chosen.insert(span) } else { chosen.remove(span) }
      }
    }

    func all() throws -> [Length] {
      try chosen.union(other.trimmed.nonEmpty.map { [try Length(spelling: $0)] } ?? []).sorted()
    }
  }

  package var title: String
  package var notes: String
  package var list: String
  package var when: When
  package var end: End
  package var countsFromDone: Bool
  /// The spelling of a cycle, which stands in place of `when`.
  package var steps: String
  package var warnings: Lengths<CalendarSpan>
  package var nag: Lengths<Span>
  /// It has a button that alone ends a nag.
  package var hasDone: Bool
  package var doneLabel: String
  package var snoozes: Lengths<Span>
  package var link: String
  /// What the link's button says.
  package var linkLabel: String
  package var sound: Sound?
  package var isAlarm: Bool
  package var wakes: Bool
  package var goesToPhone: Bool
  package var level: InterruptionLevel

  /// `next` is the date that it comes next, or last came.
  init(_ request: Request, next: Instant, firedCount: Int, zone: Zone, cycle: HourCycle) {
    let schedule = request.schedule
    let wall = zone.wallTime(at: next)
    title = request.content.title
    notes = request.content.plainBody
    list = request.list
    countsFromDone = schedule.countsFromDone
    steps = schedule.trigger.cycle?.spelling ?? ""
    isAlarm = request.content.isAlarm
    wakes = schedule.wakes
    goesToPhone = request.goesToPhone
    when = When(date: wall.date, clock: cycle.spelling(of: wall.time / 60 * 60, padded: true))
    if schedule.repeats, let words = schedule.trigger.wordsToEdit(on: cycle) {
      let known = RepeatPlan.recognizing(schedule.trigger)
      // The controls take the day of the month from the date, which a short month may have moved.
      let fits = schedule.trigger.rule?.days.allSatisfy { $0 == wall.date.day } ?? true
      when.repeats = (fits ? known?.plan : nil) ?? RepeatPlan(frequency: .inWords, words: words)
      if let times = known?.times, !times.isEmpty {
        when.clock = times.map { cycle.spelling(of: $0, padded: true) }.joined(separator: ", ")
      }
    }
    if when.repeats.weekdays.isEmpty { when.repeats.weekdays = [wall.date.weekday] }
    end = End(date: zone.wallTime(at: schedule.until ?? min(next + .days(30), .latest)).date)
    end.kind = schedule.until != nil ? .onDate : schedule.times != nil ? .afterTimes : .never
    end.times = schedule.times.map { max(1, $0 - firedCount) } ?? end.times
    warnings = Lengths(
      schedule.warnings, offering: [5, 15, 30, 60, 24 * 60, 7 * 24 * 60].map { CalendarSpan(.minutes($0)) })
    nag = Lengths(schedule.nag.map { [$0] } ?? [], offering: [2, 5, 10, 15, 30, 60].map(Span.minutes), isSingle: true)
    hasDone = request.actions.contains(where: \.isDone)
    doneLabel = request.actions.first(where: \.isDone)?.shownLabel ?? tr("Done")
    snoozes = Lengths(request.actions.compactMap(\.snooze), offering: [5, 10, 30, 60, 180, 24 * 60].map(Span.minutes))
    link = request.linkButton.map { request.actions[$0].target } ?? request.link ?? ""
    linkLabel = request.linkButton.map { request.actions[$0].shownLabel } ?? request.defaultLabel(beside: [])
    sound = request.content.sound
    level = request.content.level
  }

  package var repeats: Bool { when.repeats.frequency != .never }

  /// What the reminder would play, with a default sound as `settings` have it.
  package func soundToPreview(_ settings: Settings) -> Sound? {
    guard !isAlarm else { return Content.with { $0.sound = sound }.alarmSound }
    return sound == Sound() ? Sound(named: settings.defaultSound ?? "") : sound
  }
}

extension Request {
  /// The position of the button whose target the editor shows as the link.
  var linkButton: Int? { actions.firstIndex(where: \.isLink) }
}

extension [Action] {
  mutating func insertLink(to target: String, titled title: String, at index: Int) {
    var button = Action(id: freeID("open"), title: title)
    button.target = target
    insert(button, at: index)
  }
}

extension Sound {
  /// Those that every sound theme has.
  static let usual: [Sound] = shortNames.map { Sound(named: $0.value) }

  var title: String {
    if let file { return file.lastPathPiece }
    return switch shortName {
    case "default": tr("Default", context: "a sound")
    case "alarm": tr("Alarm", context: "a sound")
    case "bell": tr("Bell", context: "a sound")
    case "complete": tr("Complete", context: "a sound")
    case "message": tr("Message", context: "a sound")
    default: shortName.asSentence
    }
  }
}
