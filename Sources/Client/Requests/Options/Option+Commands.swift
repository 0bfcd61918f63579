internal import PopcueBasics

// The options that steer a command, and that change no request by themselves.
extension Option {
  package static let json: Option = .init("json", nil, tr("Print JSON"))
  package static let quiet: Option = .init("quiet", nil, tr("Say nothing on standard error but errors"))
  package static let help: Option = .init("help", nil, tr("Show this help"))

  package static let ifAny: Option = .init("if-any", nil, tr("Send nothing if the body is empty"))

  package static let noSound: Option = .init("no-sound", nil, tr("Make no sound"))
  package static let noDone: Option = .init("no-done", nil, tr("Leave out the Done button"))
  package static let noSnooze: Option = .init("no-snooze", nil, tr("Leave out the Snooze button"))

  package static let delay: Option = .init("in", "DURATION", tr("Show the notification once, after this long"))
  package static let moment: Option = .init("at", "WHEN", tr("Show the notification once, at this time"))
  package static let rule: Option = .init("every", "RULE", tr("Repeat the notification by this rule"))
  package static let cycle: Option = .init("cycle", "STEPS", tr("Run through these steps, as for 'cycle'"))
  package static let dryRun: Option = .init("dry-run", nil, tr("Store nothing; print the next five dates"))
  package static let radius: Option = .init(
    "radius", "DISTANCE", tr("The size of the place, such as 200m (the default) or 1.5km"))
  package static let leaving: Option = .init("leaving", nil, tr("Fire on leaving, not on arriving"))
  package static let repeats: Option = .init("repeat", nil, tr("Fire every time, not once"))

  package static let wait: Option = .init("wait", nil, tr("Wait, and print the response"))
  package static let timeout: Option = .init("timeout", "DURATION", tr("Give up waiting after this long"))
  package static let asksText: Option = .init("text", nil, tr("Ask for text"))
  package static let defaultAnswer: Option = .init("default", "ID", tr("The answer if the timeout passes"))
  package static let window: Option = .init("window", nil, tr("Ask in a window, not a popup"))
  package static let secure: Option = .init(
    "secure", nil, tr("With --window, ask for text that is hidden and never stored"))
  package static let text: Option = .init("text", "TEXT", tr("The reply, for a button that takes text"))

  package static let log: Option = .init("log", nil, tr("Keep the output for a week, and add an \"Open log\" button"))
  package static let tail: Option = .init("tail", "N", tr("Put the last N lines of a failure in the body"))
  package static let minTime: Option = .init(
    "min-time", "DURATION", tr("Stay silent if the command ends sooner than this"))
  package static let pid: Option = .init("pid", "N", tr("Watch a process that is already running"))
  package static let format: Option = .init(
    "format", "TEMPLATE", tr("Print a line for each item, with keys such as {title} and {in} filled in"))
  package static let follow: Option = .init("follow", nil, tr("Print again whenever the text would change"))
  package static let remove: Option = .init("remove", nil, tr("Remove all that came from the file, which may be gone"))
  package static let delivered: Option = .init("delivered", nil, tr("List what has fired and is unanswered"))
  package static let missed: Option = .init("missed", nil, tr("List only what came too late or went unanswered"))
  package static let since: Option = .init(
    "since", "WHEN", tr("List only from then on, as in 'tuesday', 'dec 20' or '3d'"))
  package static let search: Option = .init(
    "search", "WORDS", tr("List only what has these words in its title or text"))
  package static let limit: Option = .init("limit", "N", tr("List at most this many"))
  package static let all: Option = .init("all", nil, tr("Act on all the notifications of one app"))
  package static let onlyList: Option = list.meaning(tr("Act only on the reminders in this list"))
  package static let manual: Option = .init("manual", nil, tr("Print the manual page's source"))

  package static let server: Option = .init("server", "URL", tr("The ntfy server that carries the app's pushes"))
  package static let tokenFile: Option = .init(
    "token-file", "FILE", tr("A file with an access token; - is standard input"), completing: .files)
  package static let user: Option = .init(
    "user", "NAME", tr("Log in; the password is asked for, or read from standard input"))
  package static let allowHTTP: Option = .init(
    "allow-http", nil, tr("Send the token or the password to another machine without TLS"))
  package static let caFile: Option = .init(
    "ca-file", "FILE", tr("Certificates to trust, in PEM, in place of the system's"), completing: .files)

  package static let after: Option = .init(
    "after", "DURATION", tr("For set: how long to wait for an answer at the desk, in place of 2m"))
  package static let android: Option = .init(
    "android", nil, tr("For pair and code: print a code that opens ntfy's Android app"))
  package static let name: Option = .init("name", "NAME", tr("What to call the calendar"))
  package static let me: Option = .init(
    "me", "ADDRESS", tr("Your mail address, so that what you have declined is left out; may be repeated"))
  package static let silent: Option = .init(
    "silent", nil, tr("Give no reminders, and only fill the agenda and serve --except-calendar"))
  package static let switchOff: Option = .init("off", nil, tr("Leave the calendar out of everything"))
  package static let switchOn: Option = .init("on", nil, tr("Give reminders again, after --silent or --off"))

  package static let placeholder: Option = .init(
    "placeholder", "TEXT", tr("The body while previews are hidden; %u is the count"))
  package static let showTitle: Option = .init("show-title", nil, tr("Show the title while previews are hidden"))
  package static let showSubtitle: Option = .init(
    "show-subtitle", nil, tr("Show the subtitle while previews are hidden"))
  package static let summaryFormat: Option = .init(
    "summary-format", "TEXT", tr("A thread's summary; %u is the count, %@ the names"))
  package static let customDismiss: Option = .init("custom-dismiss", nil, tr("Tell a Swift app of dismissals"))
}

extension [Option] {
  package static let common: [Option] = [.json, .quiet, .help]
  package static let posting: [Option] = content + responses + [.ifAny, .late, .wait, .timeout, .dryRun]
  package static let reminding: [Option] = posting + [.alarm, .wake, .list, .noSound, .noDone, .noSnooze]
  package static let serverAccess: [Option] = [.tokenFile, .user, .caFile, .allowHTTP]
}
