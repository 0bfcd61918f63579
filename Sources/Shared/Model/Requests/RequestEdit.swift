package import PopcueBasics

/// A change to some fields of a request. It names only the changed fields, so that edits from two places do not undo
/// each other.
package struct RequestEdit: Record {
  private static let triggerKeys = ["in", "at", "calendar", "region", "cycle"]
  private static let fixedKeys = [
    "app", "id", "push", "needs-authorization", "awaited", "created", "nonce", "file-folder", "occurrence", "warning",
    "starts-app", "synced", "event", "ended-step",
  ]

  package var key: Key = Key()
  /// New values, by the names of a request's fields.
  package var set: [String: Value] = [:]
  /// The fields that go back to their defaults.
  package var unset: [String] = []

  package init() {}

  /// The edit that turns `old` into `new`. With `restartsCountdown`, a countdown counts from now even if its length is
  /// the same.
  package init(from old: Request, to new: Request, restartsCountdown: Bool = false) {
    let before = old.value.fields ?? [:]
    let after = new.value.fields ?? [:]
    key = old.key
    set = after.filter { before[$0] != $1 || (["in", "cycle"].contains($0) && restartsCountdown) }
    unset = before.keys.filter { after[$0] == nil }.sorted()
  }

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("set", &set)
    field("unset", &unset)
  }

  /// Returns `old` with this edit made, and validated. A new trigger takes the place of the old trigger.
  package func applied(to old: Request) throws -> Request {
    try old.requireEditable()
    if let key = Self.fixedKeys.first(where: { set[$0] != nil || unset.contains($0) }) {
      throw Failure(.invalid, tr("\(key.quoted) cannot be edited"))
    }
    var fields = old.value.fields ?? [:]
    for key in unset where fields.removeValue(forKey: key) == nil {
      let failure = Failure.catching { _ = try Request(.fields([key: .null]), strict: true) }
      if let failure, failure.unknownKey != nil { throw failure }
    }
    if Self.triggerKeys.contains(where: set.keys.contains) {
      for key in Self.triggerKeys + ["push"] + (set["at"] == nil ? [] : ["repeats", "after-done"]) { fields[key] = nil }
    }
    var new = try Request(.fields(fields.merging(set) { $1 }), strict: true)
    // A button's web request is never handed out, so no caller can send it back. It is taken from the old button
    // instead.
    for (index, action) in new.actions.enumerated() {
      new.actions[index].isRequestWithheld = false
      guard !action.mayFail, !action.isLink else { continue }
      new.actions[index].webRequest = old.actions.first { $0.id == action.id }?.webRequest
    }
    try require(!new.schedule.trigger.isImmediate || old.schedule.trigger.isImmediate, tr("its time cannot be removed"))
    try new.validate()
    return new
  }
}
