package import PopcueBasics

/// A server's number for a popup. Numbers recur, so one means something only with the session that it was given in.
package struct PopupID: Hashable, Sendable {
  package let number: Int
  /// Goes up whenever the service meets a server or loses one.
  package let session: Int

  package init(number: Int, session: Int) {
    self.number = number
    self.session = session
  }
}

/// The whole life of a showing: every state that it can be in, and every move between them.
///
/// A showing ends, from any state, by being answered, withdrawn or replaced. Its row is then deleted.
package struct ShowingLife: Equatable, Sendable {
  package enum State: Equatable, Sendable {
    /// It has just fired, and moves on within the same turn.
    case due
    /// An extension is changing its content, or its files are being fetched. At the deadline it goes on as it was.
    case transforming(deadline: Instant)
    /// It fired late, and waits until the timetable has caught up, to see whether it is one of a crowd.
    case overdue
    /// It was published while there was no connection, and waits for the rest of those, for the same reason.
    case replayed
    /// Its running app has been asked how to present it.
    case awaitingApp(deadline: Instant)
    /// A server has yet to take it. With a popup, it is an update in place.
    case queued(PopupID?)
    /// Out of the queue for now.
    case held(Hold, PopupID?)
    /// With an expiry, Popcue times the popup itself, for a server that would not say when it is up.
    case shown(PopupID, expiry: Instant?)
    /// Behind a newer notification of its thread.
    case folded
    /// Pushed out of a server that keeps only a few popups. Its time runs on meanwhile.
    case evicted(expiry: Instant?)
    /// In the delivered list. A popup here may still be open: it is from before a restart, or in the server's own list.
    case listed(PopupID?)
    /// In the delivered list because it came during quiet hours, until a summary tells of it.
    case hushed
  }

  /// What a held showing waits for.
  package enum Hold: Equatable, Sendable {
    case unlock
    /// A reminder waits for a server outside the queue, since by then it may be one of an overdue crowd.
    case server
    /// A restart took its popup during quiet hours, which it waits out before it comes back.
    case quietEnd
    /// The server refused it.
    case retry(Instant)
    /// A summary waits for more to be added, so that it is not sent for each.
    case batch(Instant)
  }

  package enum Move: Equatable, Sendable {
    case transform(deadline: Instant)
    case gather
    case joinReplay
    case askApp(deadline: Instant)
    /// Have it sent: in place if it has a popup.
    case enqueue
    /// Have it sent in place of another showing's popup.
    case takeOver(PopupID)
    case hold(Hold)
    /// `Notify` returned, having carried this revision.
    case serverTook(PopupID, revision: Int, expiry: Instant?)
    case serverRefused(retry: Instant)
    /// Its popup is closed already, or belongs to a server that has gone.
    case losePopup
    case fold
    case evict(expiry: Instant?)
    case list(keepingPopup: Bool)
    case hush
    /// The clock was set.
    case shiftDeadline(to: Instant)
  }

  package private(set) var state: State
  /// Counts changes, to tell whether the `Notify` that just returned carried the latest.
  package private(set) var revision: Int
  package private(set) var hasBeenShown: Bool
  /// Refusals since a server last took it.
  package private(set) var failedAttempts: Int

  init(state: State = .due, revision: Int = 0, hasBeenShown: Bool = false, failedAttempts: Int = 0) {
    self.state = state
    self.revision = revision
    self.hasBeenShown = hasBeenShown
    self.failedAttempts = failedAttempts
  }

  /// Makes a move, and returns the popup that has to be closed because of it.
  ///
  /// Events come from other processes and may be late, so a move that does not fit the state changes nothing.
  @discardableResult
  package mutating func make(_ move: Move) -> PopupID? {
    guard let next = state(after: move) else { return nil }
    let before = popup
    state = next
    switch move {
    case .enqueue, .takeOver, .hold:
      revision += 1
    case .serverTook:
      hasBeenShown = true
      failedAttempts = 0
    case .serverRefused:
      failedAttempts += 1
    case .losePopup:
      return nil
    case .transform, .gather, .joinReplay, .askApp, .fold, .evict, .list, .hush, .shiftDeadline:
      break
    }
    return before == popup ? nil : before
  }

  private func state(after move: Move) -> State? {
    switch move {
    case .transform(let deadline):
      return state == .due ? .transforming(deadline: deadline) : nil
    case .gather:
      return state == .due ? .overdue : nil
    case .joinReplay:
      return stage == .due || stage == .transforming ? .replayed : nil
    case .askApp(let deadline):
      return isPresented ? nil : .awaitingApp(deadline: deadline)
    case .enqueue:
      return .queued(popup)
    case .takeOver(let other):
      return .queued(other)
    case .hold(let hold):
      return .held(hold, popup)
    case .serverTook(let id, let sent, let expiry):
      switch state {
      case .queued: return sent == revision ? .shown(id, expiry: expiry) : .queued(id)
      case .held(let hold, _): return .held(hold, id)
      case .due, .transforming, .overdue, .replayed, .awaitingApp, .shown, .folded, .evicted, .listed, .hushed:
        return nil
      }
    case .serverRefused(let retry):
      switch state {
      // The server may be refusing the replacement and not the notification, so the third try is a new popup.
      case .queued(let id): return .held(.retry(retry), failedAttempts == 0 ? id : nil)
      case .due, .transforming, .overdue, .replayed, .awaitingApp, .held, .shown, .folded, .evicted, .listed, .hushed:
        return nil
      }
    case .losePopup:
      switch state {
      case .queued, .shown: return .queued(nil)
      case .held(let hold, _): return .held(hold, nil)
      case .listed: return .listed(nil)
      case .due, .transforming, .overdue, .replayed, .awaitingApp, .folded, .evicted, .hushed: return nil
      }
    case .fold:
      return isLive ? .folded : nil
    case .evict(let expiry):
      return isLive ? .evicted(expiry: expiry) : nil
    case .list(let keepingPopup):
      return .listed(keepingPopup ? popup : nil)
    case .hush:
      return .hushed
    case .shiftDeadline(let date):
      switch state {
      case .transforming: return .transforming(deadline: date)
      case .awaitingApp: return .awaitingApp(deadline: date)
      case .held(.retry, let id): return .held(.retry(date), id)
      case .held(.batch, let id): return .held(.batch(date), id)
      case .shown(let id, _): return .shown(id, expiry: date)
      case .evicted: return .evicted(expiry: date)
      case .due, .overdue, .replayed, .queued, .held(.unlock, _), .held(.server, _), .held(.quietEnd, _), .folded,
        .listed, .hushed:
        return nil
      }
    }
  }

  package var popup: PopupID? {
    switch state {
    case .queued(let id), .held(_, let id), .listed(let id): id
    case .shown(let id, _): id
    case .due, .transforming, .overdue, .replayed, .awaitingApp, .folded, .evicted, .hushed: nil
    }
  }

  /// When it moves on if nothing else happens.
  package var deadline: Instant? {
    switch state {
    case .transforming(let date), .awaitingApp(let date), .held(.retry(let date), _), .held(.batch(let date), _): date
    case .shown(_, let expiry), .evicted(let expiry): expiry
    case .due, .overdue, .replayed, .queued, .held(.unlock, _), .held(.server, _), .held(.quietEnd, _), .folded,
      .listed, .hushed:
      nil
    }
  }

  /// When Popcue counts it as expired, if it times that itself.
  package var expiry: Instant? { stage == .shown || stage == .evicted ? deadline : nil }

  /// It is settled whether it gets a popup.
  package var isPresented: Bool {
    switch state {
    case .due, .transforming, .overdue, .replayed, .awaitingApp: false
    case .queued, .held, .shown, .folded, .evicted, .listed, .hushed: true
    }
  }

  /// It is on the screen or on its way there, and so takes part in its thread and holds its tag.
  package var isLive: Bool {
    switch state {
    case .queued, .held, .shown, .folded, .evicted: true
    case .due, .transforming, .overdue, .replayed, .awaitingApp, .listed, .hushed: false
    }
  }

  /// The answer to a `Notify` is of use to it.
  package var awaitsServer: Bool {
    switch state {
    case .queued, .held: true
    case .due, .transforming, .overdue, .replayed, .awaitingApp, .shown, .folded, .evicted, .listed, .hushed: false
    }
  }
}
