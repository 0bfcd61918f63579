internal import PopcueBasics

extension Request {
  /// A person has scheduled it. What an app schedules through the Swift API follows Apple's rules instead.
  package var isReminder: Bool { !schedule.trigger.isImmediate && !needsAuthorization }

  /// It is shown with a Done button that it does not have itself, because it nags.
  package var borrowsDone: Bool { isReminder && schedule.nag != nil && !actions.canEndNag && content.category.isEmpty }

  /// Puts links first, and adds Done to a nag that no other button could end.
  package func arrangedForReminder(_ actions: [Action]) -> [Action] {
    var arranged = actions.filter(\.isLink) + actions.filter { !$0.isLink }
    if schedule.nag != nil, !actions.canEndNag { arranged.insertStockDone() }
    return arranged
  }

  /// The label of its default action, where that is drawn as a button beside `actions`.
  package func defaultLabel(beside actions: [Action]) -> String {
    content.defaultActionTitle.nonEmpty ?? actions.labelOfDefault
  }
}

extension [Action] {
  /// For a default action that has no label of its own, and is drawn beside these.
  package var labelOfDefault: String { contains { $0.label == "Open" } ? "Activate" : "Open" }

  /// A snooze only puts a nag off, and following a link does not say that the thing is done.
  package var canEndNag: Bool { contains { $0.isDone || ($0.snooze == nil && !$0.isLink) } }

  /// Done goes ahead of any snooze.
  package mutating func insertStockDone() {
    var done = Action(id: freeID("done"), doneTitle: "Done")
    done.isStock = true
    insert(done, at: firstIndex { $0.snooze != nil } ?? count)
  }
}
