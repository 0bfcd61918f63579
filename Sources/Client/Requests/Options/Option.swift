/// What a shell may offer for a value.
package enum Completion: Equatable, Sendable {
  case nothing, files, ids, actions, apps, categories, zones, commands, subscriptions, extensions
  case words([String])
}

package struct Option: Equatable, Sendable {
  package let name: String
  /// What its value is called in help. A flag has none.
  package let valueName: String?
  package let summary: String
  package let completion: Completion

  private init(
    _ name: String, _ valueName: String? = nil, _ summary: String, completing completion: Completion = .nothing
  ) {
    self.name = name
    self.valueName = valueName
    self.summary = summary
    self.completion = completion
  }

  package var spelling: String { "--" + name }
  package var synopsis: String { spelling + (valueName.map { " " + $0 } ?? "") }

  /// The same option, as one command's help puts it.
  package func meaning(_ summary: String) -> Option {
    Option(name, valueName, summary, completing: completion)
  }

  package static func == (a: Option, b: Option) -> Bool { a.name == b.name && a.valueName == b.valueName }
}

extension Option {
  package static let id: Option = .init("id", "ID", "Name it. The same id replaces, pending or shown", completing: .ids)
  package static let app: Option = .init("app", "APP", "The app to speak for or about", completing: .apps)
  package static let json: Option = .init("json", nil, "Print JSON")
  package static let quiet: Option = .init("quiet", nil, "Say nothing on standard error but errors")
  package static let help: Option = .init("help", nil, "Show this help")

  package static let title: Option = .init("title", "TEXT", "The title, in place of the command line")
  package static let subtitle: Option = .init("subtitle", "TEXT", "A line between the title and the body")
  package static let body: Option = .init("body", "TEXT", "The body; - reads standard input")
  package static let ifAny: Option = .init("if-any", nil, "Send nothing if the body is empty")
  package static let markup: Option = .init("markup", nil, "The body is markup (<b>, <i>, <a>), not literal text")
  package static let icon: Option = .init("icon", "NAME_OR_FILE", "A themed icon or an image", completing: .files)
  package static let attach: Option = .init(
    "attach", "FILE", "An image to show, or another file to open", completing: .files)
  package static let sound: Option = .init(
    "sound", "NAME_OR_FILE", "default, alarm, bell, complete, message, a themed sound or a file", completing: .files)
  package static let badge: Option = .init("badge", "N", "The count on the app's launcher icon")
  package static let thread: Option = .init("thread", "THREAD", "Fold into one popup with others of this thread")
  package static let summaryArgument: Option = .init(
    "summary-argument", "TEXT", "Who or what it is from, for a thread's summary")
  package static let info: Option = .init("info", "KEY=VALUE", "User info, for the app that gets the response")
  package static let urgency: Option = .init(
    "urgency", "LEVEL", "low, normal, time-sensitive or critical",
    completing: .words(["low", "normal", "time-sensitive", "critical"]))
  package static let expire: Option = .init("expire", "DURATION", "How long the popup stays up, or 'never'")
  package static let progress: Option = .init(
    "progress", "PERCENT", "Show progress, from 0 to 100; with send, - follows standard input")
  package static let hint: Option = .init("hint", "TYPE:NAME:VALUE", "Pass a hint to the server, as notify-send does")
  package static let transient: Option = .init("transient", nil, "Keep it out of lists once its popup has gone")

  package static let action: Option = .init("action", "ID=LABEL", "A button")
  package static let reply: Option = .init("reply", "ID=LABEL", "A button that takes text")
  package static let open: Option = .init("open", "LABEL=URL_OR_PATH", "A button that opens something")
  package static let snooze: Option = .init("snooze", "DURATION", "A button that shows it again later")
  package static let done: Option = .init("done", "LABEL", "A button that alone ends a --nag")
  package static let actionIcon: Option = .init("action-icon", "ID=NAME", "A button's themed icon")
  package static let destructive: Option = .init("destructive", "ID", "Mark a button as destructive")
  package static let needsUnlock: Option = .init("needs-unlock", "ID", "Withhold a button while the screen is locked")
  package static let category: Option = .init("category", "ID", "A stored set of buttons", completing: .categories)
  package static let on: Option = .init(
    "on", "ID=COMMAND", "Run a shell command on that response; also default, dismiss")
  package static let nag: Option = .init("nag", "DURATION", "Show it again and again, until it is answered")
  package static let noSound: Option = .init("no-sound", nil, "Make no sound")
  package static let noDone: Option = .init("no-done", nil, "Leave out the Done button")
  package static let noSnooze: Option = .init("no-snooze", nil, "Leave out the Snooze button")

  package static let delay: Option = .init("in", "DURATION", "Show it once, after this long")
  package static let moment: Option = .init("at", "WHEN", "Show it once, at this time")
  package static let rule: Option = .init("every", "RULE", "Show it by this rule")
  package static let before: Option = .init(
    "before", "DURATION", "Warn this long ahead too: 30m, 2d, 1mo; may be repeated")
  package static let from: Option = .init("from", "WHEN", "Not before this")
  package static let until: Option = .init("until", "WHEN", "Not after this")
  package static let times: Option = .init("times", "N", "At most this many times")
  package static let zone: Option = .init("tz", "ZONE", "Pin a time zone", completing: .zones)
  package static let late: Option = .init("late", "DURATION", "How late it is still worth showing")
  package static let dryRun: Option = .init("dry-run", nil, "Store nothing; print the next five dates")
  package static let radius: Option = .init("radius", "DISTANCE", "Such as 200m (the default) or 1.5km")
  package static let leaving: Option = .init("leaving", nil, "Fire on leaving, not on arriving")
  package static let repeats: Option = .init("repeat", nil, "Fire every time, not once")

  package static let wait: Option = .init("wait", nil, "Wait, and print the response")
  package static let timeout: Option = .init("timeout", "DURATION", "Give up waiting after this long")
  package static let choice: Option = .init("choice", "ID=LABEL", "An answer to offer in place of Yes and No")
  package static let asksText: Option = .init("text", nil, "Ask for text")
  package static let defaultAnswer: Option = .init("default", "ID", "The answer if the timeout passes")
  package static let window: Option = .init("window", nil, "Ask in a window, not a popup")
  package static let secure: Option = .init(
    "secure", nil, "With --window, ask for text that is hidden and never stored")
  package static let text: Option = .init("text", "TEXT", "The reply, for a button that takes text")

  package static let log: Option = .init("log", nil, "Keep the output, and add an \"Open log\" button")
  package static let tail: Option = .init("tail", "N", "Put the last N lines of a failure in the body")
  package static let minTime: Option = .init("min-time", "DURATION", "Stay silent if it ends sooner than this")
  package static let pid: Option = .init("pid", "N", "Watch a process that is already running")
  package static let format: Option = .init(
    "format", "TEMPLATE", "A line for each: keys of the JSON in braces, and {in}")
  package static let follow: Option = .init("follow", nil, "Print again whenever the text would change")
  package static let remove: Option = .init("remove", nil, "Remove all that came from the file, which may be gone")
  package static let delivered: Option = .init("delivered", nil, "List what has fired and is unanswered")
  package static let missed: Option = .init("missed", nil, "Only what came too late or went unanswered")
  package static let since: Option = .init("since", "WHEN", "Only from then on: 'tuesday', 'dec 20', '3d'")
  package static let limit: Option = .init("limit", "N", "At most this many")
  package static let all: Option = .init("all", nil, "Everything of one app")
  package static let manual: Option = .init("manual", nil, "Print the manual page's source")

  package static let server: Option = .init("server", "URL", "The ntfy server that carries its pushes")
  package static let tokenFile: Option = .init(
    "token-file", "FILE", "A file with an access token; - is standard input", completing: .files)
  package static let user: Option = .init(
    "user", "NAME", "Log in; the password is asked for, or read from standard input")
  package static let allowHTTP: Option = .init(
    "allow-http", nil, "Send the token or the password to another machine without TLS")
  package static let caFile: Option = .init(
    "ca-file", "FILE", "Certificates to trust, in PEM, in place of the system's", completing: .files)

  package static let placeholder: Option = .init(
    "placeholder", "TEXT", "The body while previews are hidden; %u is the count")
  package static let showTitle: Option = .init("show-title", nil, "Show the title while previews are hidden")
  package static let showSubtitle: Option = .init("show-subtitle", nil, "Show the subtitle while previews are hidden")
  package static let summaryFormat: Option = .init(
    "summary-format", "TEXT", "A thread's summary; %u is the count, %@ the names")
  package static let customDismiss: Option = .init("custom-dismiss", nil, "Tell a Swift app of dismissals")
}

extension [Option] {
  package static let common: [Option] = [.json, .quiet, .help]
  package static let content: [Option] = [
    .id, .app, .subtitle, .body, .markup, .icon, .attach, .sound, .badge, .thread, .summaryArgument, .info, .urgency,
    .expire, .progress, .hint, .transient,
  ]
  package static let buttons: [Option] = [
    .action, .reply, .open, .snooze, .done, .actionIcon, .destructive, .needsUnlock,
  ]
  package static let responses: [Option] = buttons + [.category, .on, .nag]
  package static let posting: [Option] = content + responses + [.ifAny, .late, .wait, .timeout, .dryRun]
  package static let reminding: [Option] = posting + [.noSound, .noDone, .noSnooze]
  package static let serverAccess: [Option] = [.tokenFile, .user, .caFile, .allowHTTP]
  /// What bounds a repeat, and its zone.
  package static let bounds: [Option] = [.from, .until, .times, .zone]
  /// What a request may have several of, so that `--no-OPTION` can name one.
  package static let repeatable: [Option] = buttons + [.on, .info, .hint, .attach, .before]
}
