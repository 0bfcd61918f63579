internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

/// Turns the token of a phone's button into the answer to its occurrence, once.
struct Taps {
  struct Tap {
    let token: String
    let messageID: String
    let key: Key
    let date: Instant
  }

  let book: PhoneBook
  let rows: PendingRows
  let showings: Showings
  let answers: Answers
  let history: HistoryLog
  let turn: Turn

  /// The taps among what has come on the reply topic, in the order of their occurrences. Anything else is ignored.
  func find(among posts: [RemoteMessage]) -> [Tap] {
    let texts = posts.map { (token: $0.text.trimmed, date: max(.epoch, turn.now - ($0.age ?? .zero))) }
    return book.messages.filter { $0.topic == book.phone?.topic && $0.arrival != nil }.flatMap { message in
      texts.filter { !$0.token.isEmpty && message.tokens.contains($0.token) }.map {
        Tap(token: $0.token, messageID: message.id, key: message.key, date: $0.date)
      }
    }
  }

  /// A row that has to fire before a tap can be answered, since the phone had the occurrence before the desk did, and
  /// the date to fire it through.
  func rowToFire(before tap: Tap) throws -> (row: Pending, end: Instant)? {
    guard let message = book[tap.messageID], message.stage == .coming, message.tokens.contains(tap.token),
      // The server's clock may be ahead of this one, but not by a whole occurrence.
      message.waitStart <= turn.now || message.isFirst
    else { return nil }
    let candidates = try rows.of(tap.key) + [rows.row(.resumption, of: tap.key)].compactMap { $0 }
    let due = candidates.filter { $0.due ?? .latest <= message.waitStart }
    return due.min { $0.due ?? .latest < $1.due ?? .latest }.map { ($0, message.waitStart) }
  }

  /// Acts on a tap if its token still holds, and spends the token. Its message has to be up to date.
  func answer(_ tap: Tap) throws {
    guard var message = book[tap.messageID], let index = message.tokens.firstIndex(of: tap.token),
      message.note.buttons.indices.contains(index)
    else { return }
    let button = message.note.buttons[index]
    message.tokens = message.tokens.map { button.keepsNotification && $0 != tap.token ? $0 : "" }
    // A date that is tapped long before it comes gets a new message, with new tokens.
    if message.stage == .coming { (message.stage, message.tokens) = (.over, []) }
    try book.save(message)
    if let phone = book.phone { try book.charge(phone) { $0.countMessage() } }
    let date = max(tap.date, min(message.due, turn.now))
    if message.stage == .showing, let showing = try message.serial.flatMap(showings.showing(serial:)) {
      try answers.tapped(button.id, on: showing, at: date)
    } else if message.stage == .lapsed, let showing = try lapsedShowing(of: message) {
      try answers.tapped(button.id, on: showing, at: date, isAside: true)
    }
  }

  /// A showing that stands for a lapsed occurrence, unless that has been answered since.
  private func lapsedShowing(of message: PhoneMessage) throws -> Showing? {
    var request = message.request
    // The copies of its files may have gone with its last row.
    request.fileFolder = nil
    request.content.dropFiles { _, _ in true }
    guard let serial = message.serial else {
      if let run = try history.latestEntry(message.key), run.count > 1, run.firstDue ?? .latest <= message.due {
        try history.amend(run.serial) { $0.count -= 1 }
      }
      return try showings.recall(request, due: message.due)
    }
    guard try history.entry(serial)?.answer == nil else { return nil }
    var showing = Showing(Occurrence(request: request, due: message.due), at: message.due)
    showing.serial = serial
    return showing
  }
}
