internal import PopcueModel
internal import PopcueStore

/// Brings a showing into line with its request after a change.
struct Revisions {
  let store: any ShowingReader
  let mover: ShowingMover
  let phoneBook: PhoneBook
  let timetable: Timetable
  let turn: Turn

  /// Updates an open popup in place, without alerting again. The showing of an earlier request with this id is left
  /// alone.
  func edited(_ request: Request, from former: Request?) throws {
    guard var showing = try store.showing(request.key), showing.purpose == nil,
      former.map(showing.request.isOccurrence) != false
    else { return }
    let old = showing.request
    showing.request = old.taking(request)
    // The showing already has its place among other popups, so a new thread or tag counts from the next occurrence.
    if showing.request.sharedThread != old.sharedThread || showing.request.tag != old.tag {
      showing.request.content.thread = old.content.thread
      showing.request.content.level = old.content.level
      showing.request.content.hints = old.content.hints
      showing.request.isQuestion = old.isQuestion
    }
    if request.goesToPhone, !old.goesToPhone { showing.isForPhone = try phoneBook.isMarked(request) }
    if old.schedule.nag == nil, showing.life.isPresented { try timetable.startNagging(showing.request) }
    let looksDifferent = showing.request.content != old.content || showing.request.actions != old.actions
    let isOnScreen = showing.life.stage == .shown || showing.life.stage == .queued
    try looksDifferent && isOnScreen ? mover.move(showing, .enqueue) : mover.save(showing)
    turn.announce(request.key.app)
  }

  func withdrawWarning(_ key: Key) throws {
    guard let showing = try store.showing(key), showing.request.isWarning else { return }
    try mover.retire(showing, as: .cancelled, because: Cause(.outdated))
  }
}
