internal import PopcueBasics
internal import PopcueModel

// Turns the records of formats 1 to 4 into the present format. No other file knows what the old records held.
extension Store {
  /// The last step of a migration. The searched columns follow from the records, so saving a row again fills them.
  func upgradeRecords() throws {
    try forEach(in: .apps, read: decode) { (app: App) in
      if app.badgeCount > 0 { try save(app) }
    }
    try forEach(in: .pending, read: pending, save)
    try forEach(in: .showings, read: upgradedShowing, save)
    try forEach(in: .history, read: entry) { stored in
      var entry = stored.upgraded
      try save(&entry)
    }
  }

  /// Reads a showing of any format.
  func upgradedShowing(_ row: Row) throws -> Showing {
    var fields = try [String: Value](cbor: row.blob(0))
    guard let phase = fields["phase"]?.text else { return try showing(row) }
    let heldUntil = try fields["held-until"].map { try Instant($0, strict: false) }
    // Format 1 had one phase for every kind of waiting, and no stage.
    let waiting: ShowingLife.Stage =
      heldUntil == nil
      ? .queued : fields["awaits-app"] != nil ? .awaitingApp : heldUntil == .latest ? .locked : .retrying
    fields["stage"] = fields["stage"] ?? (ShowingLife.Stage(rawValue: phase) ?? waiting).value
    if fields["stage"] == .text("backlogged") { fields["stage"] = ShowingLife.Stage.replayed.value }
    fields["deadline"] = heldUntil?.value
    var showing = completing(try Showing(.fields(fields), strict: false), from: row)
    // Format 1 also folded critical notifications and questions into their threads.
    if showing.life.stage == .folded, showing.request.sharedThread == nil { showing.life.make(.enqueue) }
    // Format 1 did not record which showings it had put behind a summary.
    if showing.life.stage == .listed, showing.isOverdue, !showing.life.hasBeenShown { showing.isSummarized = true }
    return showing
  }
}

extension HistoryEntry {
  /// Format 1 stored the reason for an outcome as English words, in place of a cause.
  var upgraded: HistoryEntry {
    guard !reason.isEmpty else { return self }
    var entry = self
    let recorded = reason == "shown again unanswered" ? Cause(.shownAgain) : Cause(.described, detail: reason)
    entry.set(outcome, because: cause ?? recorded)
    return entry
  }
}
