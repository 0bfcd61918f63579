package import PopcueBasics
internal import PopcueCalendars
package import PopcueModel
internal import PopcueRequests
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// The calendars on the Settings page, and the adding of one.
@MainActor package final class CalendarPreferences {
  /// The one choice that stands for a source's mode and its default lead.
  package enum Reminding: Hashable, Sendable {
    case never
    case before([CalendarSpan])
  }

  private static let usualLeads = [0, 5, 10, 15, 30, 60].map { [CalendarSpan(.minutes($0))] }
  private static let usualNags: [Span] = [.minutes(1), .minutes(5), .minutes(15)]
  private static let mostPreviewed = 5

  package private(set) var sources: [SourceStatus] = []
  private let reader: Reader
  private let actions: CenterActions
  /// Whether Evolution shows popups of its own. It is asked once, when the desktop's calendars are first listed.
  private var hasEvolutionPopups: Bool?

  init(reader: Reader, actions: CenterActions) {
    self.reader = reader
    self.actions = actions
  }

  func reload() {
    reader.read(Interface.listCalendars, Query()) { [self] page in
      sources = page?.items ?? sources
      if hasDesktop, hasEvolutionPopups == nil {
        hasEvolutionPopups = false
        inBackground({ EvolutionPopups.areOn }, then: noteEvolutionPopups)
      }
      return true
    }
  }

  package var hasDesktop: Bool { sources.contains { $0.kind == .desktop } }

  // MARK: What a source's row shows

  package func stateInWords(of source: SourceStatus) -> String {
    guard source.settings.mode != .off else { return tr("Off") }
    guard source.health.failure.isEmpty else {
      return tr("Cannot be read: \(tr(recorded: source.health.failure))").oneLine
    }
    let place = source.kind.isOnDisk ? source.place.lastPathPiece : source.kind.isOnWeb ? source.place : nil
    return [Self.inWords(eventCount: source.eventCount), place].dotted
  }

  package func stateInWords(of calendar: SourceCalendar) -> String {
    [Self.inWords(eventCount: calendar.eventCount), calendar.settings.mode == .silent ? tr("No reminders") : nil].dotted
  }

  package func reminding(of source: SourceStatus) -> Reminding {
    source.settings.mode == .silent ? .never : .before(source.settings.leads ?? [CalendarSettings.usualLead])
  }

  package func remindingChoices(for source: SourceStatus) -> [(title: String, value: Reminding)] {
    let own = source.settings.leads.flatMap { Self.usualLeads.contains($0) ? nil : [$0] } ?? []
    return [(tr("None", context: "no reminder"), .never)]
      + (Self.usualLeads + own).map { leads in
        let lengths = leads.map(\.roughly.inWords).inWords
        return (leads == [CalendarSpan()] ? tr("At the start") : tr("\(lengths) before"), .before(leads))
      }
  }

  package func nagChoices(for source: SourceStatus) -> [(title: String, value: Span?)] {
    [(tr("Never"), nil)]
      + Set(Self.usualNags + [source.settings.nag].compactMap { $0 }).sorted().map { ($0.everyInWords.asSentence, $0) }
  }

  /// Turns off Evolution's own popups. `nil` unless they are on, and this is the desktop's source.
  package func evolutionOffer(for source: SourceStatus) -> RowAction? {
    guard source.kind == .desktop, hasEvolutionPopups == true else { return nil }
    return RowAction(tr("Turn Off")) { [self] in
      inBackground({ Failure.catching(EvolutionPopups.turnOff) }) { [self] failure in
        hasEvolutionPopups = failure != nil
        actions.finished(with: failure)
      }
    }
  }

  // MARK: Changes

  /// Switches a source, or one of its calendars, by its name.
  package func switchCalendar(_ name: String, on isOn: Bool) {
    change(name) { if isOn { $0.unset = ["mode"] } else { $0.settings.mode = .off } }
  }

  package func setReminding(_ choice: Reminding, of name: String) {
    change(name) { change in
      guard case .before(let leads) = choice else {
        change.settings.mode = .silent
        return
      }
      change.settings.leads = leads
      change.unset = ["mode"]
    }
  }

  package func setNag(_ nag: Span?, of name: String) {
    change(name) { ($0.settings.nag, $0.unset) = (nag, ["nag"]) }
  }

  package func setGoesToPhone(_ isOn: Bool, of name: String) {
    change(name) { ($0.settings.goesToPhone, $0.unset) = (isOn ? true : nil, ["phone"]) }
  }

  package func setOwnAddresses(_ text: String, of name: String) {
    let addresses = text.split { $0 == "," || $0 == ";" || $0.isWhitespace }.map(String.init)
    change(name) { ($0.settings.ownAddresses, $0.unset) = (addresses.isEmpty ? nil : addresses, ["me"]) }
  }

  package func refresh(_ name: String) {
    actions.service.call(Interface.refreshCalendars, CalendarChoice(name: name)) { [self] result in
      if let source = try? result.get().items.first {
        actions.display?.tell([source.name.inQuotes, stateInWords(of: source)].dotted)
      }
      actions.finished(with: result.failure)
    }
  }

  package func remove(_ name: String) {
    actions.perform(Interface.removeCalendar, CalendarChoice(name: name), saying: tr("Removed \(name.inQuotes)"))
  }

  /// Adds the form's source, or logs in to it. `done` follows once the source has been read.
  package func submit(_ form: CalendarForm, then done: @escaping @MainActor (Failure?) -> Void) {
    let finish = { @MainActor [self] (result: Result<SourceStatus, Failure>) in
      done(result.failure)
      guard let source = try? result.get() else { return }
      let news = form.name == nil ? tr("Added \(source.name.inQuotes)") : tr("Logged in to \(source.name.inQuotes)")
      actions.display?.tell([news, Self.inWords(eventCount: source.eventCount)].dotted)
      actions.changed()
    }
    guard let name = form.name else {
      do { actions.service.call(Interface.addCalendar, try form.order(), then: finish) } catch { done(Failure(error)) }
      return
    }
    actions.service.call(Interface.changeCalendar, .with { ($0.name, $0.access) = (name, form.access) }, then: finish)
  }

  /// Reads what the form offers, and stores nothing. `done` gets the first few events of the coming year.
  package func preview(_ form: CalendarForm, then done: @escaping @MainActor (Result<[RowLook], Failure>) -> Void) {
    let time = actions.time
    // A link in a web page must not make a request before the person has agreed to it.
    guard let source = try? form.source(), source.kind.isOnDisk else {
      return done(.success([RowLook(title: form.address)]))
    }
    inBackground {
      Result.of { try source.read(time.now..<time.now + .days(366)).events.merged }
    } then: { result in
      done(
        result.map { events in
          events.prefix(Self.mostPreviewed).map { event in
            let when = event.times.inWords(now: time.now, zone: time.zone, wording: time)
            return RowLook(title: event.headline.oneLine, detail: [when, event.location.oneLine].dotted)
          }
        })
    }
  }

  private func change(_ name: String, _ fill: (inout CalendarChange) -> Void) {
    var change = CalendarChange()
    change.name = name
    fill(&change)
    actions.perform(Interface.changeCalendar, change)
  }

  private func noteEvolutionPopups(_ areOn: Bool) {
    hasEvolutionPopups = areOn
    actions.changed()
  }

  private func inBackground<T: Sendable>(
    _ work: @escaping @Sendable () -> T, then done: @escaping @MainActor (T) -> Void
  ) {
    startThread { [service = actions.service] in
      let result = work()
      service.post { done(result) }
    }
  }

  private static func inWords(eventCount count: Int) -> String {
    tr(count, one: "\(count) event", other: "\(count) events")
  }
}
