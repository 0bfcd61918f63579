import PopcueBasics
import PopcueRequests

extension Command {
  /// The part of the table for calendars.
  static let calendars: [Command] = [
    Command(
      name: "calendar", operands: "[add|list|set|refresh|remove] [SOURCE|NAME]",
      summary: tr("Be reminded of the events and tasks in your calendars"),
      examples: [
        "popcue calendar add ~/work.ics", "popcue calendar add webcal://example.org/secret.ics --name team",
        "popcue calendar add https://dav.example.org --user me", "popcue calendar add desktop",
        "popcue calendar set team --before 5m", "popcue calendar remove team",
      ],
      details: tr(
        """
        A SOURCE is an .ics file, a folder of them, the address of a feed or of a CalDAV server, or 'desktop' for the \
        calendars of GNOME and Evolution. With '-', the address is read from standard input. 'add' returns once the \
        source has been read, and from then on the service follows it. 'set' takes a source's name, or SOURCE/TITLE \
        for one of its calendars. This command needs popcue-calendar.
        """),
      options: [.name] + calendarSettings + [.switchOff, .switchOn] + .serverAccess,
      completions: [.words(["add", "list", "set", "refresh", "remove"]), .calendars], removable: calendarSettings,
      run: { try $0.calendar() }),
    Command(
      name: "agenda", operands: "[SOURCE]", summary: tr("List events, tasks and reminders together"),
      examples: ["popcue agenda", "popcue agenda --until friday", "popcue agenda invitation.ics --until 2028-01-01"],
      details: tr(
        """
        The agenda covers today and tomorrow, or with --from two days from then. With a SOURCE, as 'popcue calendar \
        add' takes it, the command reads only that and stores nothing. The name of a calendar chooses that calendar.
        """),
      options: [
        .from.meaning(tr("Start at this time, which may be in the past")),
        .until.meaning(tr("End at this time, or after this day")), .zone.meaning(tr("Show the times in this zone")),
        lead, .me, .limit, .format, .follow,
      ] + .serverAccess, completions: [.files], run: { try $0.agenda() }),
    Command(
      name: "join", summary: tr("Open the meeting that is on, or the next one"), examples: ["popcue join"],
      details: tr(
        """
        A meeting that starts within five minutes comes before one that is still on. The status is 6 if no calendar \
        has a meeting with a link.
        """),
      options: [.dryRun.meaning(tr("Print the link, and do not open it"))], run: { try $0.join() }),
  ]

  private static let lead: Option = .before.meaning(
    tr("Remind this long before a timed event that has no alarm, in place of 10m; may be repeated"))
  private static let calendarSettings: [Option] = [
    lead, .me, .nag, .phone.meaning(tr("Send the reminders to your phone if they go unanswered")),
    .app.meaning(tr("The app that the reminders belong to")), .silent,
  ]
}
