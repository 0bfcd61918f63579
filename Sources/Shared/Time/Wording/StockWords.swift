internal import PopcueBasics
package import PopcueModel

// The labels that Popcue gives to buttons are stored in English, so that exports and JSON are the same in every locale,
// and a reminder that cron has added still speaks the session's language. They are translated when they are shown.

extension Action {
  /// The text on the button, for a person. A label that the caller chose stays as it is.
  package var shownLabel: String {
    let mayBeStock = isDone || isLink || takesText || snooze != nil || snoozeEnd != nil || id == "yes" || id == "no"
    return mayBeStock ? label.translated(asLabelOf: id) : label
  }
}

extension String {
  /// The translation of this label, if it is one that Popcue gives to a button with this id.
  package func translated(asLabelOf id: String) -> String {
    switch (id.prefix { !$0.isNumber }, self) {
    case ("done", "Done"): tr("Done")
    case ("done", "Stop"): tr("Stop")
    case ("done", "OK"), ("ok", "OK"): tr("OK")
    case ("yes", "Yes"): tr("Yes")
    case ("no", "No"): tr("No")
    case ("reply", "Reply"): tr("Reply")
    case ("open", "Open"): tr("Open")
    case ("log", "Open log"): tr("Open log")
    case ("until-start", "Until it starts"): tr("Until it starts")
    // TRANSLATORS: The button that opens a video meeting.
    case ("join", "Join"): tr("Join")
    case ("join", _): removingPrefix("Join ").map { tr("Join \($0)") } ?? self
    case ("attachment", _): removingPrefix("Open ").map { tr("Open \($0)") } ?? self
    case ("snooze", _):
      removingPrefix("Snooze ").flatMap { length in
        // TRANSLATORS: A popup's button, so keep it short. {1} is a length, such as "10 min".
        length.first?.isNumber == true && !length.contains(" ")
          ? tr("Snooze \(length.withLocalUnits)", context: "button") : nil
      } ?? self
    // The share sheet gives a button to each further file.
    default: id.hasPrefix("open") && id != "open" ? translated(asLabelOf: "attachment") : self
    }
  }
}

extension Request {
  /// The request as a person sees it. A title that Popcue has given it is stored in English too.
  package var withShownTitle: Request {
    var request = self
    if let cycle = schedule.trigger.cycle, content.title == cycle.defaultTitle {
      request.content.title = cycle.namesInWords
    }
    if event != nil, content.title == "(No title)" { request.content.title = tr("(No title)") }
    return request
  }
}
