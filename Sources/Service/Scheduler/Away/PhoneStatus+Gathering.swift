internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension PhoneStatus {
  init(of book: PhoneBook, _ courier: Courier, _ listener: TapListener, at now: Instant) {
    self.init()
    let errands = Dictionary(courier.errands.map { ($0.message.id, $0) }) { first, _ in first }
    items = book.messages.compactMap { Item($0, errands[$0.id], courier, at: now) }.sorted { $0.date < $1.date }
    if let phone = book.phone {
      (url, wait, canWithdraw, horizon) = (phone.url, phone.wait, phone.canWithdraw, phone.horizon)
      (sentToday, dailyLimit) = (PhoneBudget(of: phone, at: now).usage.count, phone.dailyLimit)
      cause = listener.problem ?? (items.contains(where: \.isBehind) ? courier.problem(with: phone) : nil)
    }
    reason = untranslated { reasonInWords }
  }
}

extension PhoneStatus.Item {
  /// `nil` for a message that is not going anywhere.
  fileprivate init?(_ message: PhoneMessage, _ errand: Errand?, _ courier: Courier, at now: Instant) {
    guard message.arrival ?? message.target < .latest, message.isWanted || errand != nil else { return nil }
    self.init()
    key = message.key
    title = message.request.content.headline
    date = message.arrival ?? message.target
    // A nag or a move that has to wait leaves the server with a message that is still good.
    let isGood = message.sentEdition == message.edition && errand?.kind != .withdraw
    if isGood, errand?.need != .essential || message.target > now {
      state = message.hasArrived(by: now) ? .delivered : .scheduled
    } else if let errand, errand.kind != .send || message.target <= now {
      state = errand.kind == .withdraw ? .unwithdrawn : .unsent
      cause = courier.obstacle(to: errand)
      reason = untranslated { reasonInWords }
    }
    if state == .unsent || state == .waiting { date = max(message.target, message.due) }
    if let errand, cause?.code == .phoneAllowance { date = max(date, errand.allowedDate) }
  }
}
