internal import PopcueBasics

extension Request {
  /// Whether a person has scheduled the request. What an app schedules through the Swift API follows Apple's rules
  /// instead.
  package var isReminder: Bool { !schedule.trigger.isImmediate && !needsAuthorization }

  /// Whether the reminder is shown with a Done button that is not among its own actions, so that its nag can be ended.
  package var borrowsDone: Bool { isReminder && schedule.nag != nil && !actions.canEndNag && content.category.isEmpty }

  /// Puts links first, and adds Done to a nag that no other button could end.
  package func arrangedForReminder(_ actions: [Action]) -> [Action] {
    var arranged = actions.filter(\.isLink) + actions.filter { !$0.isLink }
    if schedule.nag != nil, !actions.canEndNag { arranged.insertStockDone() }
    return arranged
  }

  /// The buttons of an alarm or a cycle, which say what they do. An alarm always has Stop. The popup of a cycle only
  /// tells that the next step has begun, so it has nothing to be done or snoozed.
  func fittedToAlarmOrCycle(_ actions: [Action]) -> [Action] {
    guard content.isAlarm || schedule.trigger.cycle != nil else { return actions }
    var fitted = actions.filter { content.isAlarm || !$0.isStock || $0.snooze == nil }
    if content.isAlarm, !fitted.contains(where: \.isDone) { fitted.insertStockDone() }
    for index in fitted.indices where fitted[index].isDone && fitted[index].isStock {
      fitted[index].title = content.isAlarm ? "Stop" : "OK"
    }
    return fitted
  }

  /// Whether the request is in the list with this name. With `nil`, every request is.
  package func isInList(_ name: String?) -> Bool { name.map { $0.listKey == list.listKey } ?? true }

  /// Whether the request can be marked as done even if it has no button for that. A question needs one of its answers.
  package var canBeDoneWithoutButton: Bool { isReminder && !isQuestion }

  /// The label of the default action, on a server that draws it as a button beside `actions`.
  package func defaultLabel(beside actions: [Action]) -> String {
    content.defaultActionTitle.nonEmpty ?? actions.labelOfDefault
  }
}

extension String {
  /// What the name of a list is compared by, so that case and the kind of space make no new list.
  package var listKey: String { lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}

extension [Action] {
  /// The label for a default action that has none of its own, and is drawn beside these buttons.
  package var labelOfDefault: String {
    contains { ["Open", tr("Open")].contains($0.label) } ? tr("Activate") : tr("Open")
  }

  /// Whether one of these buttons ends a nag. A snooze only puts a nag off, and following a link does not say that the
  /// task is done.
  package var canEndNag: Bool { contains { $0.isDone || ($0.snooze == nil && !$0.isLink) } }

  /// The button that marking a reminder as done presses.
  package var doneButton: Action? { first(where: \.isDone) ?? first { $0.id == "done" && !$0.isLink && !$0.takesText } }

  /// Adds the stock Done button, ahead of any snooze.
  package mutating func insertStockDone() {
    var done = Action(id: freeID("done"), doneTitle: "Done")
    done.isStock = true
    insert(done, at: firstIndex { $0.snooze != nil } ?? count)
  }
}
