internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases

// The options that describe a request. One declaration here, and its name in a group below, gives an option its
// parsing, its help and completions, `edit` and `--no-OPTION`, and its key in imports and exports.
extension Option {
  package static let id: Option = .init(
    "id", "ID", tr("Name the notification; it replaces any other with this id"), completing: .ids,
    effect: .value(\.key.id) { RequestID(try $0.nonEmpty.required(tr("it is empty"))) }.importedAsField { value, _ in
      value.text != nil
    })
  package static let app: Option = .init(
    "app", "APP", tr("The app that the command acts for, or lists"), completing: .apps,
    effect: .text(\.key.app.text).importedAsField { value, _ in value.text != nil })
  package static let title: Option = .init(
    "title", "TEXT", tr("The title, in place of the command line"),
    effect: .readByCommand(\.content.title))
  package static let subtitle: Option = .init(
    "subtitle", "TEXT", tr("A line between the title and the body"),
    effect: .text(\.content.subtitle))
  package static let body: Option = .init(
    "body", "TEXT", tr("The body; - reads standard input"),
    effect: .readByCommand(\.content.body))
  package static let markup: Option = .init(
    "markup", nil, tr("The body is markup (<b>, <i>, <a>), not literal text"),
    effect: .flag(\.content.isMarkup))
  package static let icon: Option = .init(
    "icon", "NAME_OR_FILE", tr("A themed icon or an image"), completing: .files,
    effect: .value(\.content.icon) { try $0.asPath(ifItLooksLike: .image) ?? $0 }
      .importedAsField { value, line in line.isExported || line.files[value.text ?? ""] != nil })
  package static let attach: Option = .init(
    "attach", "FILE", tr("An image to show, or another file to open"), completing: .files,
    effect: .attachments)
  package static let sound: Option = .init(
    "sound", "NAME_OR_FILE", tr("Play default, alarm, bell, complete, message, a themed sound or a file"),
    completing: .files,
    effect: .value(\.content.sound, Sound.init(spelling:)).importedAsField { value, _ in value.fields != nil })
  package static let badge: Option = .init(
    "badge", "N", tr("The count on the app's launcher icon"),
    effect: .value(\.content.badge) { try Int(counting: $0, atMost: Limits.largestBadge) })
  package static let thread: Option = .init(
    "thread", "THREAD", tr("Share one popup with the other notifications of this thread"),
    effect: .text(\.content.thread.text))
  package static let summaryArgument: Option = .init(
    "summary-argument", "TEXT", tr("The sender, as a thread's summary names it"),
    effect: .text(\.content.summaryArgument))
  package static let info: Option = .init(
    "info", "KEY=VALUE", tr("User info, for the app that gets the response"),
    effect: .userInfo)
  package static let urgency: Option = .init(
    "urgency", "LEVEL", tr("How urgent it is: low, normal, time-sensitive or critical"),
    completing: .words(["low", "normal", "time-sensitive", "critical"]),
    effect: .value(\.content.level, InterruptionLevel.init(spelling:)))
  package static let expire: Option = .init(
    "expire", "DURATION", tr("How long the popup stays up, or 'never'"),
    effect: .span(\.content.expiry) { ["never", "0"].contains($0.lowercased()) ? .zero : try Span(spelling: $0) })
  package static let progress: Option = .init(
    "progress", "PERCENT", tr("Show progress, from 0 to 100; with send, - follows standard input"),
    effect: .value(\.content.progress, Int.init(percentage:)))
  package static let hint: Option = .init(
    "hint", "TYPE:NAME:VALUE", tr("Pass a hint to the server, as notify-send does"),
    effect: .hints)
  package static let transient: Option = .init(
    "transient", nil, tr("Keep the notification out of lists once its popup has gone"),
    effect: .flag(\.content.isTransient))
  package static let action: Option = .init(
    "action", "ID=LABEL", tr("A button"),
    effect: .button)
  package static let reply: Option = .init(
    "reply", "ID=LABEL", tr("A button that takes text"),
    effect: .button)
  package static let open: Option = .init(
    "open", "LABEL=URL_OR_PATH", tr("A button that opens a link or a file"),
    effect: .button)
  package static let snooze: Option = .init(
    "snooze", "DURATION", tr("A button that shows the notification again after this long"),
    effect: .button)
  package static let done: Option = .init(
    "done", "LABEL", tr("A Done button with this label; no other button then ends a --nag"),
    effect: .button)
  package static let choice: Option = .init(
    "choice", "ID=LABEL", tr("An answer to offer in place of Yes and No"),
    effect: .button)
  package static let actionIcon: Option = .init(
    "action-icon", "ID=NAME", tr("A button's themed icon"),
    effect: .buttonIcon)
  package static let destructive: Option = .init(
    "destructive", "ID", tr("Mark a button as destructive"),
    effect: .buttonFlag(\.isDestructive))
  package static let needsUnlock: Option = .init(
    "needs-unlock", "ID", tr("Withhold a button while the screen is locked"),
    effect: .buttonFlag(\.requiresUnlock))
  package static let category: Option = .init(
    "category", "ID", tr("Use a set of buttons that 'popcue category' has stored"), completing: .categories,
    effect: .text(\.content.category.text))
  package static let on: Option = .init(
    "on", "ID=COMMAND", tr("Run a shell command for this button, or for default or dismiss"),
    effect: .commands.importedAsField { _, line in line.isExported })
  package static let nag: Option = .init(
    "nag", "DURATION", tr("Show the notification again this often, until it is answered"),
    effect: .span(\.schedule.nag))
  package static let late: Option = .init(
    "late", "DURATION", tr("Do not show the notification if it is later than this"),
    effect: .span(\.schedule.lateLimit))
  package static let before: Option = .init(
    "before", "DURATION", tr("Warn this long ahead too: 30m, 2d, 1mo; may be repeated"),
    effect: .warnings)
  package static let exceptCalendar: Option = .init(
    "except-calendar", "NAME", tr("Leave out the dates within this calendar's events; may be repeated"),
    completing: .calendars, effect: .exceptedCalendars)
  package static let afterDone: Option = .init(
    "after-done", nil, tr("Count the repeat's period from the last Done"),
    effect: .flag(\.schedule.countsFromDone))
  package static let alarm: Option = .init(
    "alarm", nil, tr("Ring until it is stopped or snoozed, also during quiet hours and Do Not Disturb"),
    effect: .flag(\.content.isAlarm))
  package static let wake: Option = .init(
    "wake", nil, tr("Wake the computer from sleep for it, as --alarm does"), effect: .flag(\.schedule.wakes))
  package static let phone: Option = .init(
    "phone", nil, tr("Send it to your phone if it goes unanswered; see 'popcue help phone'"),
    effect: .flag(\.goesToPhone))
  package static let list: Option = .init(
    "list", "NAME", tr("Put the reminder in this list"), completing: .lists,
    effect: .value(\.list, String.init(listName:)))
  package static let from: Option = .init(
    "from", "WHEN", tr("Start no earlier than this"),
    effect: .bound(\.schedule.from))
  package static let until: Option = .init(
    "until", "WHEN", tr("Stop after this"),
    effect: .bound(\.schedule.until))
  package static let times: Option = .init(
    "times", "N", tr("Stop after this many times"),
    effect: .readByCommand(\.schedule.times))
  package static let zone: Option = .init(
    "tz", "ZONE", tr("Keep to this time zone, not the system's"), completing: .zones,
    effect: .readByCommand(\.schedule.zone).importedAsField { _, line in line.isExported })
}

extension [Option] {
  package static let content: [Option] = [
    .id, .app, .subtitle, .body, .markup, .icon, .attach, .sound, .badge, .thread, .summaryArgument, .info, .urgency,
    .expire, .progress, .hint, .transient,
  ]
  package static let buttons: [Option] = [
    .action, .reply, .open, .snooze, .done, .actionIcon, .destructive, .needsUnlock,
  ]
  package static let responses: [Option] = buttons + [.category, .on, .nag, .phone]
  /// What bounds a repeat, and its zone.
  package static let bounds: [Option] = [.from, .until, .times, .zone]
  /// The options that need no clock, which ``Request/apply(_:)`` applies.
  static let applied: [Option] =
    content + responses + [.choice, .late, .before, .exceptCalendar, .afterDone, .alarm, .wake, .list]
  /// The options that `edit` can change and remove.
  package static let editable: [Option] =
    ([.title.meaning(tr("The title"))] + bounds + [.before, .exceptCalendar, .afterDone, .alarm, .wake, .list, .late]
    + content
    + responses).filter {
      $0 != .id && $0 != .app
    }
}
