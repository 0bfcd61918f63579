package import PopcueBasics

/// A server's number for a popup. Servers reuse numbers, so a number means something only in the session that gave it.
package struct PopupID: Hashable, Sendable {
  package let number: Int
  /// Goes up whenever the service meets a server or loses one, so that one write outdates every stored id.
  package let session: Int

  package init(number: Int, session: Int) {
    self.number = number
    self.session = session
  }
}

/// The whole life of a showing: every state that it can be in, and every move between them.
///
/// A showing ends, from any state, by being answered, withdrawn or replaced. Its row is then deleted.
///
/// The usual way is `due`, `queued`, `shown`. Before it is queued, a showing may wait for new content, for the rest of
/// a crowd, and for its app's word, in that order. After it has been shown, an update, a nag, a lock or a restart
/// queues it again, and it is `listed` once its popup has gone.
package struct ShowingLife: Equatable, Sendable {
  package enum State: Equatable, Sendable {
    /// The showing has just fired, and moves on within the same turn.
    case due
    /// An extension is changing the content, or files are being fetched. At the deadline the showing goes on unchanged.
    case transforming(deadline: Instant)
    /// The showing fired late. It waits until catching up has ended, to see whether there are enough overdue showings
    /// for a summary.
    case overdue
    /// The message was published while there was no connection. It waits until the replay has ended, to see whether
    /// there are enough such messages for a summary.
    case replayed
    /// The running app has been asked how to present the showing.
    case awaitingApp(deadline: Instant)
    /// The showing waits for a server to take it. If it already has a popup, that popup is updated in place.
    case queued(PopupID?)
    /// The showing is out of the queue until what it waits for has come.
    case held(Hold, PopupID?)
    /// A server has taken the popup. With an expiry, Popcue times the popup itself, because the server would not report
    /// its end.
    case shown(PopupID, expiry: Instant?)
    /// The showing is hidden behind a newer notification of its thread.
    case folded
    /// The popup was pushed out of a server that keeps only a few. Its time to expiry runs on meanwhile.
    case evicted(expiry: Instant?)
    /// The showing is in the delivered list. Its popup may still be open, if that is from before a restart or is in the
    /// server's own list.
    case listed(PopupID?)
    /// The showing came during quiet hours, and waits in the delivered list for the summary at their end.
    case hushed
  }

  /// What a held showing waits for.
  package enum Hold: Equatable, Sendable {
    case unlock
    /// A reminder waits for a server outside the queue, since by the time a server comes, there may be enough overdue
    /// reminders for a summary.
    case server
    /// A restart took the popup during quiet hours, and the popup comes back only when they end.
    case quietEnd
    /// The server refused the popup, which is sent again at this date.
    case retry(Instant)
    /// A summary waits until this date for more notifications to join it, so that it is not sent again for each.
    case batch(Instant)
  }

  /// Something that changes a showing's state.
  package enum Move: Equatable, Sendable {
    case transform(deadline: Instant)
    /// Wait with the other overdue showings.
    case gather
    case joinReplay
    case askApp(deadline: Instant)
    /// Queue the showing to be sent, as an update in place if it has a popup.
    case enqueue
    /// Queue the showing to be sent in place of another showing's popup.
    case takeOver(PopupID)
    case hold(Hold)
    /// `Notify` returned, having carried this revision.
    case serverTook(PopupID, revision: Int, expiry: Instant?)
    case serverRefused(retry: Instant)
    /// The popup is closed already, or belongs to a server that has gone.
    case losePopup
    case fold
    case evict(expiry: Instant?)
    case list(keepingPopup: Bool)
    case hush
    /// The clock was set.
    case shiftDeadline(to: Instant)
  }

  package private(set) var state: State
  /// Counts changes, to tell whether the `Notify` that just returned carried the latest one.
  package private(set) var revision: Int
  package private(set) var hasBeenShown: Bool
  /// How often the popup has been refused since a server last took it.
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

  /// When the showing moves on if nothing else happens.
  package var deadline: Instant? {
    switch state {
    case .transforming(let date), .awaitingApp(let date), .held(.retry(let date), _), .held(.batch(let date), _): date
    case .shown(_, let expiry), .evicted(let expiry): expiry
    case .due, .overdue, .replayed, .queued, .held(.unlock, _), .held(.server, _), .held(.quietEnd, _), .folded,
      .listed, .hushed:
      nil
    }
  }

  /// When the showing expires, if Popcue times its popup itself.
  package var expiry: Instant? { stage == .shown || stage == .evicted ? deadline : nil }

  /// Whether it has been decided if the showing gets a popup.
  package var isPresented: Bool {
    switch state {
    case .due, .transforming, .overdue, .replayed, .awaitingApp: false
    case .queued, .held, .shown, .folded, .evicted, .listed, .hushed: true
    }
  }

  /// The showing is on the screen or on its way there, and so takes part in its thread and holds its tag.
  package var isLive: Bool {
    switch state {
    case .queued, .held, .shown, .folded, .evicted: true
    case .due, .transforming, .overdue, .replayed, .awaitingApp, .listed, .hushed: false
    }
  }

  /// Whether the showing, in its present state, can use the reply to a `Notify`.
  package var awaitsServer: Bool {
    switch state {
    case .queued, .held: true
    case .due, .transforming, .overdue, .replayed, .awaitingApp, .shown, .folded, .evicted, .listed, .hushed: false
    }
  }
}
