internal import PopcueBasics
package import PopcueModel
internal import PopcueTime

// What a reminder has when its options say nothing: a sound, Done and Snooze.
extension Request {
  /// As ``apply(_:)``, with a reminder's defaults for what the options leave open.
  package mutating func applyToReminder(_ given: Options) throws {
    let options = given.withoutWhatIsDeclined
    try applyToContentAndButtons(options)
    // A sound must not make an empty notification pass for a whole one.
    if content.isVisible { try addReminderDefaults(leftOpenBy: options) }
    try applyToAnswers(options)
  }

  package mutating func addReminderDefaults(leftOpenBy options: Options) throws {
    if content.sound == nil, !options.has(.noSound), !content.asksForSilenceOrSound { content.sound = Sound() }
    try require(!content.isAlarm || !options.has(.noSound), tr("give either --alarm or --no-sound"))
    // A script that waits knows only the answers that it has named.
    let namesAnswers = [.action, .reply, .category, .wait, .timeout].contains(where: options.has)
    if !namesAnswers, !options.has(.done), !options.has(.noDone) { actions.insertStockDone() }
    if !namesAnswers, !options.has(.snooze), !options.has(.noSnooze) {
      var snooze = Action(id: actions.freeID("snooze"), snoozingFor: Settings.usualSnooze)
      snooze.isStock = true
      actions.append(snooze)
    }
    // A category's buttons are not known until the reminder fires.
    guard content.category.isEmpty else { return }
    try require(
      schedule.nag == nil || actions.canEndNag || !options.has(.noDone),
      tr("--no-done: only a button ends a --nag. Keep Done, or add another with --action."))
    actions = arrangedForReminder(actions)
  }
}

extension Options {
  /// Of an option and its `--no-` form, only the later one counts.
  fileprivate var withoutWhatIsDeclined: Options {
    let pairs: [[Option]] = [[.sound, .noSound], [.done, .noDone], [.snooze, .noSnooze]]
    return without(
      pairs.flatMap { pair in
        let last = given.last { pair.contains($0.option) }?.option
        return pair.filter { $0 != last }
      })
  }
}

extension Content {
  /// By a low urgency or by a hint, either of which says more than a default does.
  fileprivate var asksForSilenceOrSound: Bool {
    level == .passive || hints.contains { ["sound-name", "sound-file", "suppress-sound"].contains($0.name) }
  }
}
