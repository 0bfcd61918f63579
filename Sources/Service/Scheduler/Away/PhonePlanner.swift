internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Keeps one message in step with each marked showing, and with each marked date that the server can hold.
///
/// Nothing tells it what has changed. It works out afresh which messages there should be, and compares those with the
/// book's. So no way of answering, moving or cancelling something can leave a message behind.
struct PhonePlanner {
  let store: any MarkStore
  let book: PhoneBook
  let composer: PhoneComposer
  let comingDates: ComingDates
  let showings: Showings
  let mover: ShowingMover
  let history: HistoryLog
  let environment: any HostEnvironment
  let turn: Turn

  /// Reviews every message, and stops once it has changed about a slice of them. Returns whether it got to the end.
  func review() throws -> Bool {
    let marked = try store.showingsForPhone(limit: Limits.phoneMessages + turn.sliceSize)
    let (kept, dropped) = try Array(marked.enumerated()).split {
      try $0.offset < Limits.phoneMessages && staysMarked($0.element)
    }
    for var showing in dropped.prefix(turn.sliceSize).map(\.element) {
      showing.isForPhone = false
      try mover.save(showing)
    }
    guard dropped.isEmpty else { return false }

    let rows = try horizon.map { try store.pendingForPhone(dueBy: $0, limit: 2 * Limits.phoneMessages) } ?? []
    // Each request's next date comes first, so that frequent repeats cannot crowd out tomorrow's pills.
    let coming = try rows.map(\.key).distinct(by: \.self).flatMap(comingMessages).sorted {
      ($0.isFirst ? 0 : 1, $0.due) < ($1.isFirst ? 0 : 1, $1.due)
    }
    let all = try kept.compactMap { try message(for: $0.element) } + coming.prefix(Limits.phoneMessages)
    let (wanted, stored) = (Dictionary(grouping: all, by: \.key), Dictionary(grouping: book.messages, by: \.key))
    var changes = 0
    for key in (all + book.messages).map(\.key).distinct(by: \.self) {
      guard changes < turn.sliceSize else { return false }
      changes += try update(stored[key] ?? [], to: wanted[key] ?? [])
    }

    return true
  }

  func review(_ key: Key) throws {
    let present = try showings.showing(key).flatMap { try $0.isForPhone && staysMarked($0) ? message(for: $0) : nil }
    _ = try update(book.messages.filter { $0.key == key }, to: [present].compactMap { $0 } + comingMessages(of: key))
  }

  // MARK: What there should be

  /// The last date that can be left with the server.
  private var horizon: Instant? { book.phone.flatMap { $0.horizon > .zero ? turn.now + $0.horizon : nil } }

  private func staysMarked(_ showing: Showing) throws -> Bool {
    try book.isMarked(showing.request) && turn.now - max(showing.due, showing.date) < Limits.phoneAge
  }

  private func message(for showing: Showing) throws -> PhoneMessage? {
    let entry = try history.entry(showing.serial)
    // An app that wants no popup has the person's eye already.
    guard showing.life.stage != .transforming, entry?.cause?.code != .appDeclined else { return nil }
    var message = PhoneMessage()
    message.stage = .showing
    message.request = showing.request
    message.serial = showing.serial
    message.due = entry?.due ?? showing.due
    message.waitStart = min(turn.now, max(showing.date, showing.request.schedule.nag == nil ? showing.due : .epoch))
    if showing.request.schedule.nag != nil, showing.due <= turn.now { message.naggedAt = showing.due }
    message.isFirst = true
    // The test of a pairing waits for nothing.
    if showing.purpose == .notice { message.waitStart = .epoch }
    return try composed(message)
  }

  private func comingMessages(of key: Key) throws -> [PhoneMessage] {
    guard let horizon else { return [] }
    let dates = try comingDates.messages(of: key, through: horizon, withNag: showings.showing(key) == nil)
    var messages: [PhoneMessage] = []
    for date in dates where try messages.count < Limits.phoneDatesPerRequest && book.isMarked(date.request) {
      guard var message = try composed(date) else { continue }
      // Of the dates that quiet hours hold back together, the last stands for all.
      if let last = messages.last, last.waitStart > turn.now, last.target == message.target, last.target < .latest {
        messages.removeLast()
      }
      message.isFirst = messages.allSatisfy(\.request.isWarning)
      messages.append(message)
    }
    return messages
  }

  private func composed(_ given: PhoneMessage) throws -> PhoneMessage? {
    guard let phone = book.phone, let note = try composer.note(for: given) else { return nil }
    var message = given
    message.topic = phone.topic
    message.note = note
    message.target = try composer.target(of: message, wait: phone.wait)
    return message
  }

  // MARK: Bringing the book into line

  /// Turns one key's stored messages into the wanted ones. Returns how many it changed.
  private func update(_ stored: [PhoneMessage], to wanted: [PhoneMessage]) throws -> Int {
    var left = stored.filter(\.isWanted)
    var changes = 0
    var pairs: [(new: PhoneMessage, old: PhoneMessage?)] = []
    for new in wanted {
      pairs.append((new, try left.firstIndex { try isSameOccurrence($0, new) }.map { left.remove(at: $0) }))
    }
    // A repeat that comes more often than the wait is long would otherwise never be unanswered for long enough.
    let unanswered = try left.filter { try $0.serial.flatMap(history.entry)?.cause?.code == .shownAgain }
    for (var new, old) in pairs {
      if new.stage == .showing {
        let earlier = unanswered + [old].compactMap { $0?.stage == .showing ? $0 : nil }
        new.waitStart = earlier.map(\.waitStart).reduce(new.waitStart, min)
        new.target = try composer.target(of: new, wait: book.phone?.wait ?? .zero)
      }
      if try book.save(new.succeeding(old, at: turn.now, secret: environment.secret)) { changes += 1 }
    }
    for message in left { try end(message) }
    for message in stored where message.stage == .lapsed && message.topic != book.phone?.topic { try end(message) }
    return changes + left.count
  }

  private func isSameOccurrence(_ old: PhoneMessage, _ new: PhoneMessage) throws -> Bool {
    guard old.topic == new.topic, old.request.isWarning == new.request.isWarning else { return false }
    guard let serial = old.serial else { return old.due == new.due }
    return try serial == new.serial || (new.serial != nil && history.entry(serial)?.cause?.code == .cameBack)
  }

  private func end(_ given: PhoneMessage) throws {
    guard given.arrival != nil else { return try book.delete(given) }
    var message = given
    let entry = try message.serial.flatMap(history.entry) ?? history.latestEntry(message.key)
    let hasLapsed =
      message.takesTaps(by: turn.now) && message.topic == book.phone?.topic
      && !message.request.schedule.trigger.isImmediate && entry?.leftUnanswered(message) ?? (message.serial == nil)
    message.stage = hasLapsed ? .lapsed : .over
    message.refusal = nil
    if !hasLapsed { message.tokens = [] }
    if hasLapsed, entry?.due == message.due { message.serial = entry?.serial }
    try book.save(message)
  }
}

extension PhoneMessage {
  /// This message with the id of the stored one for its occurrence, and with what the server has of that. The tokens
  /// stay unless the person would have pressed a button for something that no longer holds.
  fileprivate func succeeding(_ old: PhoneMessage?, at now: Instant, secret: (Int) -> String) -> PhoneMessage {
    var message = self
    message.id = old?.id ?? secret(12)
    message.tokens =
      old.flatMap { $0.meaning == meaning ? $0.tokens : nil } ?? note.buttons.map { _ in secret(24) }
    message.changedAt = now
    guard let old else { return message }
    (message.arrival, message.sentEdition, message.sentAt) = (old.arrival, old.sentEdition, old.sentAt)
    // Sending it again makes the phone ring again, which another zone or snooze length is not worth.
    if old.hasArrived(by: now), old.meaning == meaning { message.note = old.note }
    if message.note == old.note { message.changedAt = old.changedAt }
    message.refusal = old.edition == message.edition ? old.refusal : nil
    return message
  }

  /// What a person goes by in choosing a button.
  private var meaning: [Value] {
    let words = [request.content.title, request.content.subtitle, request.content.body] + note.buttons.map(\.id)
    return [words.value, note.isConcealed.value, (request.event?.times).value]
  }
}

extension HistoryEntry {
  /// Whether a message's occurrence went by with no answer, given its own entry or else its request's latest. A date
  /// with no entry of its own was counted with others or planned anew, unless the person has put an end to it or
  /// another request has taken its id.
  fileprivate func leftUnanswered(_ message: PhoneMessage) -> Bool {
    if message.serial == nil, date >= message.sentAt, title != message.request.content.title { return false }
    guard message.due != due else { return isMissed || cause?.code == .nextAlarm }
    // An entry of its own that has another date has been taken over by an update in place.
    guard message.serial == nil else { return false }
    return date < message.sentAt || ![.withdrawn, .withdrawnEarly, .idTaken, .skipRequested].contains(cause?.code)
  }
}
