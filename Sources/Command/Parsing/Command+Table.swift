import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem

extension Command {
  static let all: [Command] = posting + answering + managing + remote + housekeeping

  private static let posting: [Command] = [
    Command(
      name: "send", operands: "TITLE [BODY]", summary: tr("Show a notification now"),
      examples: [
        "popcue send 'Backup done' '412 files'", "popcue send Copy --id copy --progress 50",
        "popcue send 'Build failed' --action retry=Retry --on retry=make",
        "backup 2>&1 | popcue send Backup --body - --if-any", "seq 100 | popcue send Copy --progress -",
      ],
      details: tr(
        """
        A command given with --on is run by 'sh -c', in this folder and with this PATH. It finds the details in \
        POPCUE_ID, POPCUE_APP, POPCUE_ACTION and POPCUE_TEXT. Files are copied when the request is made. A file \
        that is missing, or a progress out of range, earns a warning, and the notification is still shown.
        """),
      options: .posting, takesAliases: true, run: { try $0.send() }),
    Command(
      name: "add", operands: "SENTENCE...", summary: tr("Show one at the time that a sentence names"),
      examples: [
        "popcue add call mum tomorrow 9am", "popcue add Yoga mondays 6pm",
        "popcue add Pills daily at 8am for 10 days --nag 5m", "popcue add friday 9:00 -- Plan the monday meeting",
      ],
      details: tr(
        """
        Title and time come in any order, with the spellings of 'in', 'at' and 'every'. Words in double quotes, and \
        those after a '--' that follows the time, are always the title. A link, 'remind me a week before' and \
        'nag every 5m' do what --open, --before and --nag do. Like any reminder, it sounds and has Done and \
        Snooze, unless it names buttons with --action, --reply or --category, or is given --wait.
        """),
      options: .bounds + [.before] + .reminding, takesAliases: true, run: { try $0.add() }),
    Command(
      name: "in", operands: "DURATION TITLE [BODY]", summary: tr("Show one after some time"),
      examples: ["popcue in 4m Tea", "popcue in 1h30m Laundry --sound alarm --no-snooze"],
      details: tr(
        """
        Durations: 90s, 10 min, 1h30, 1.5h, half an hour, 01:30:00, 2 days, 3 months, 3 days at 4pm, PT10M. \
        Time asleep counts. Days and longer units keep the time on the clock.
        """),
      options: [.from, .zone, .before] + .reminding, startsWithTime: true, takesAliases: true,
      run: { try $0.post(.delay) }),
    Command(
      name: "at", operands: "WHEN TITLE [BODY]", summary: tr("Show one at a time"),
      examples: [
        "popcue at 'tomorrow 9am' Dentist", "popcue at 17:00 'Call New York' --tz America/New_York",
        "popcue at 'friday 14:00' Dentist --before 1d --before 30m",
      ],
      details: tr(
        """
        Times: 14:00, 5.30pm, half past seven in the evening, 3pm EST, tomorrow morning, friday 17:00, the 15th, \
        jul 31 10am, 24.12., end of month, first friday of march, 1 week before march 3, RFC 3339, @1800000000. \
        A bare time is its next occurrence, and a bare date is 09:00. One with two readings, such as 3:30, is asked \
        about on a terminal, and refused elsewhere.
        """),
      options: [.from, .zone, .before] + .reminding, startsWithTime: true, takesAliases: true,
      run: { try $0.post(.moment) }),
    Command(
      name: "every", operands: "RULE TITLE [BODY]", summary: tr("Show one again and again"),
      examples: [
        "popcue every 'mon-fri 9:30' Stand-up --snooze 5m --open Join=https://meet.example/x --late 15m",
        "popcue every 'day 8:00,20:00' Pills --done Taken --nag 5m --id pills",
        "popcue every 'last friday 16:00' Timesheet --dry-run",
      ],
      details: tr(
        """
        Rules: '20m', '2 weeks', 'day 8:00,20:00', 'mon/wed/fri 7am', 'day except sunday', 'hour at :30', \
        'month on the 31st', '2nd and 4th friday', 'last working day', 'quarter on the 1st', \
        'mon-thu 9:00, fri 8:00', '30m 9-5 weekdays', and cron lines. Whole days and weeks keep their time on the clock.
        """),
      options: .bounds + [.before] + .reminding, startsWithTime: true, takesAliases: true, run: { try $0.post(.rule) }),
    Command(
      name: "near", operands: "LAT,LON TITLE [BODY]", summary: tr("Show one on arriving somewhere"),
      examples: [
        "popcue near 52.52,13.405 'Buy milk' --radius 300m", "popcue near 52.52,13.405 Keys? --leaving --repeat",
      ],
      details: tr("It needs GeoClue, which is asked for the position only while such a request is pending."),
      options: [.radius, .leaving, .repeats] + .bounds + .reminding, takesAliases: true,
      run: { try $0.post(.near($0.operands[0]), text: $0.operands.dropFirst()) }),
    Command(
      name: "ask", operands: "QUESTION [BODY]", summary: tr("Ask a question and wait for the answer"),
      examples: [
        "popcue ask 'Back up now?' --timeout 60s && backup", "popcue ask Deploy? --choice test=Test --choice live=Live",
        "popcue ask 'Commit message?' --text",
      ],
      details: tr(
        """
        It prints the answer's id, then any text on the next line. The status is 1 for No and 0 for any other answer. \
        A --snooze or --open button is no answer: the question comes back.
        """),
      options: [.choice, .asksText, .defaultAnswer, .timeout, .window, .secure] + .content + .responses,
      takesAliases: true,
      run: { try $0.ask() }),
    Command(
      name: "run", operands: "[COMMAND...]", summary: tr("Run a command, and notify when it ends"),
      examples: [
        "popcue run -- make -j8", "popcue run --log --title Backup -- rsync -a ~ /mnt/backup",
        "popcue run --min-time 30s --tail 5 -- make test", "popcue run --pid \"$(pgrep -n rsync)\"",
      ],
      details: tr(
        """
        It exits with the command's status. Under --log and --tail the command writes to a pipe, not to the terminal. \
        Logs are kept for a week. Only a process's parent learns its status, so --pid says that it ended, and exits 0.
        """),
      options: [.log, .tail, .minTime, .pid, .title] + .content + .responses, completions: [.files],
      run: { try $0.runCommand() }),
    Command(
      name: "notify-send", operands: "ARGUMENTS...", summary: tr("Stand in for notify-send"),
      examples: [
        "popcue notify-send -u critical 'Backup failed' 'The disk is <b>full</b>'", "popcue notify-send --help",
      ],
      details: tr(
        """
        Flags, output and exit statuses are those of libnotify 0.8. It is also what runs under the name notify-send: \
        such a link is installed in libexec/popcue, a folder that you may put first on PATH.
        """),
      readsOwnFlags: true, run: { NotifySend(client: $0.client).run($0.operands) }),
    Command(
      name: "badge", operands: "N", summary: tr("Set the count on an app's launcher icon"),
      examples: ["popcue badge 3 --app org.example.Chat", "popcue badge 0"], options: [.app], run: { try $0.setBadge() }
    ),
  ]

  private static let answering: [Command] = [
    Command(
      name: "respond", operands: "ID ACTION", summary: tr("Answer from a terminal, as a click would"),
      examples: [
        "popcue respond pills done", "popcue respond chat reply --text 'On my way'", "popcue respond tea dismiss",
      ],
      options: [.text, .app], completions: [.ids, .actions], run: { try $0.respond() }),
    Command(
      name: "wait", operands: "ID", summary: tr("Print the response to a notification"),
      examples: ["popcue wait \"$(popcue in 4m Tea)\"", "popcue wait pills --timeout 1h"],
      details: tr(
        "It prints the response to the latest showing, even one that has been given. It never withdraws the popup."),
      options: [.timeout, .app], completions: [.ids], run: { try $0.wait() }),
    Command(
      name: "watch", summary: tr("Print a line of JSON for each event"),
      examples: ["popcue watch | jq 'select(.outcome == \"answered\")'", "popcue watch --all"],
      options: [.all.meaning(tr("Also what is scheduled, edited, snoozed, paused and resumed")), .app],
      run: { try $0.watch() }),
    Command(
      name: "center", summary: tr("Open the notification centre"), examples: ["popcue center"],
      run: { try $0.openCenter() }),
    Command(
      name: "quick-action", operands: "APP TYPE", summary: tr("Hand one of its quick actions to an app"),
      examples: ["popcue quick-action org.example.Notes new"],
      details: tr(
        "This is the Exec line of an action in the app's desktop entry. The app is started if it is not running."),
      completions: [.apps, .nothing], run: { try $0.chooseQuickAction() }),
  ]

  private static let managing: [Command] = [
    Command(
      name: "list", operands: "[ID]", summary: tr("List what is pending, soonest first"),
      examples: [
        "popcue list", "popcue list --delivered", "popcue list --app org.example.Chat --json",
        "popcue list --limit 1 --format '{title} {in}' --follow",
      ],
      details: tr("With --follow, an empty line stands for an empty list."),
      options: [.delivered, .limit, .format, .follow, .app], completions: [.ids], run: { try $0.list() }),
    Command(
      name: "history", operands: "[ID]", summary: tr("List what happened, newest first"),
      examples: ["popcue history", "popcue history pills --since tuesday", "popcue history --missed"],
      details: tr(
        """
        Each occurrence is listed at the time that it was due. On a terminal it shows the latest 50 unless --limit \
        says otherwise.
        """), options: [.missed, .since, .limit, .app],
      completions: [.ids], run: { try $0.history() }),
    Command(
      name: "cancel", operands: "[ID...]", summary: tr("Withdraw notifications, pending and shown"),
      examples: ["popcue cancel pills", "popcue cancel --all"], options: [.all, .app], completions: [.ids],
      run: { try $0.cancel() }),
    Command(
      name: "edit", operands: "ID", summary: tr("Change a request, keeping all that is not named"),
      examples: [
        "popcue edit pills --every 'day 7:15'", "popcue edit dentist --at 'friday 14:15' --title 'Dentist, room 4'",
        "popcue edit pills --no-nag --no-action=later",
      ],
      details: tr(
        """
        --no-OPTION removes what an option gave, and --no-OPTION=NAME one of several. A button changes the one with \
        its id, and an --open the one with its label. --snooze, --done, --before and --attach replace those that it \
        has. --times counts from now. History, a pause and, unless the time changes, the rhythm stay.
        """),
      options: [.delay, .moment, .rule, .app] + .editable, completions: [.ids], takesAliases: true,
      removable: .editable, run: { try $0.edit() }),
    Command(
      name: "snooze", operands: "ID DURATION|WHEN...", summary: tr("Put off what is showing, or else its next date"),
      examples: ["popcue snooze pills 20m", "popcue snooze rent tomorrow 9am"],
      details: tr("What reads as a duration is one, so 15h is fifteen hours."), options: [.app],
      completions: [.ids, .nothing], run: { try $0.snooze() }),
    Command(
      name: "skip", operands: "ID", summary: tr("Leave out the next date"), examples: ["popcue skip stand-up"],
      options: [.app], completions: [.ids], run: { try $0.skip() }),
    Command(
      name: "pause", operands: "[ID]", summary: tr("Hold a request until it is resumed"),
      examples: ["popcue pause stand-up", "popcue pause --all --until 'aug 17'"],
      details: tr(
        """
        It names the dates that it will skip. If a repeat comes less often than weekly, what it skipped shows as \
        overdue when the pause ends.
        """),
      options: [.all, .until.meaning(tr("Resume by itself after this; a bare date includes that day")), .app],
      completions: [.ids], run: { try $0.pause() }),
    Command(
      name: "resume", operands: "[ID]", summary: tr("Let a paused request go on"),
      examples: ["popcue resume stand-up", "popcue resume --all"],
      details: tr("A countdown goes on from where it stopped. A repeat keeps its rhythm."), options: [.all, .app],
      completions: [.ids], run: { try $0.resume() }),
    Command(
      name: "quiet", operands: "[RANGE|DURATION|WHEN|off...]", summary: tr("Do not disturb, daily or once"),
      examples: ["popcue quiet 22:00-7:00", "popcue quiet 1h", "popcue quiet until 14:00", "popcue quiet off"],
      details: tr(
        """
        With no argument it says what is set. It names the reminders that it will hold back. Notifications go to the \
        delivered list, and nags rest. Critical ones, \
        time-sensitive ones that are allowed, and questions still show. When it ends, one popup says what came. \
        'off' removes both the daily hours and a single spell.
        """),
      completions: [.words(["off"]), .nothing], run: { try $0.quiet() }),
    Command(
      name: "apps", operands: "[allow|deny|quiet|set|show|open|forget] [APP...]",
      summary: tr("List apps, or change what they may do"),
      examples: [
        "popcue apps", "popcue apps allow org.example.Chat",
        "popcue apps set org.example.Chat sound=off previews=never",
        "popcue apps set popcue snooze=20m default-sound=bell",
      ],
      details: tr(
        """
        'show' lists an app's settings, 'open' opens the app's own, and 'forget' removes the app with all that it has \
        pending. Settings: style=automatic|quiet|temporary|persistent, previews=always|unlocked|never, and on or off \
        for sound, badge, critical, time-sensitive, lock-screen, list and push. push-server=URL chooses the server \
        that the app next registers with. default-sound=NAME is what its reminders play, and snooze=DURATION is the \
        length of their Snooze button.
        """),
      completions: [.words(["allow", "deny", "quiet", "set", "show", "open", "forget"]), .apps], run: { try $0.apps() }),
    Command(
      name: "category", operands: "set|list|remove [ID...]", summary: tr("Keep sets of buttons to use with --category"),
      examples: [
        "popcue category set mail --action archive=Archive --reply reply=Reply", "popcue category list",
        "popcue category remove mail",
      ],
      options: .buttons + [.placeholder, .showTitle, .showSubtitle, .summaryFormat, .customDismiss, .app],
      completions: [.words(["set", "list", "remove"]), .categories], run: { try $0.categories() }),
  ]

  private static let housekeeping: [Command] = [
    Command(
      name: "sync", operands: "FILE", summary: tr("Make the schedule match a text file"),
      examples: ["popcue sync ~/.config/reminders.txt", "popcue sync reminders.txt --dry-run"],
      details: tr(
        """
        One reminder a line, as 'add' takes it, options included. A # with a space on each side starts a comment. A \
        line is known by its --id, else by its text, and a relative time is read once. Only what came from this file \
        is added, changed and removed, all or nothing. Paths and commands start from the file's folder.
        """),
      options: [.dryRun.meaning(tr("Print the changes, and make none")), .remove, .app], completions: [.files],
      run: { try $0.sync() }),
    Command(
      name: "backup", operands: "FILE", summary: tr("Write all of Popcue's data to one file"),
      examples: ["popcue backup ~/popcue.backup"],
      details: tr(
        """
        The file holds credentials and keys, so only you can read it. The service may be running. An earlier backup \
        is replaced once the new one is whole, and any other file is left alone.
        """),
      completions: [.files], run: { try $0.backUp() }),
    Command(
      name: "restore", operands: "FILE", summary: tr("Replace all of Popcue's data with a backup"),
      examples: ["popcue restore ~/popcue.backup"],
      details: tr(
        """
        It is all or nothing. What it replaces is kept in a folder, which 'restore' also takes. A backup holds \
        commands and extensions, so restore only your own.
        """),
      completions: [.files], run: { try $0.restore() }),
    Command(
      name: "export", summary: tr("Print everything pending as JSON Lines"), examples: ["popcue export > all.jsonl"],
      details: tr("Attachments, categories and apps' settings go with it. To keep everything, use 'backup'."),
      options: [.app], run: { try $0.export() }),
    Command(
      name: "import", operands: "FILE", summary: tr("Add every request in a file, or none"),
      examples: ["popcue import all.jsonl", "echo '{\"title\": \"Tea\", \"in\": \"4m\"}' | popcue import -"],
      details: tr(
        "A line needs 'title' or 'body', and 'at', 'in', 'every' or 'near'. Other keys are named as options are."),
      options: [.app, .dryRun.meaning(tr("Check the file, and store nothing"))], completions: [.files],
      run: { try $0.importFile() }),
    Command(
      name: "doctor", summary: tr("Check the set-up, and say what this desktop can show"), examples: ["popcue doctor"],
      details: tr("The status is 5 if something keeps notifications from being shown."), run: { try $0.doctor() }),
    Command(
      name: "completions", operands: "SHELL", summary: tr("Print completions for bash, zsh or fish"),
      examples: ["source <(popcue completions bash)", "popcue completions fish | source"],
      completions: [.words(["bash", "zsh", "fish"])], run: { try $0.printCompletionScript() }),
    Command(name: "__complete", operands: "WORD...", summary: "", isHidden: true, run: { try $0.complete() }),
    help, version,
  ]

  static let help: Command = Command(
    name: "help", operands: "[COMMAND]", summary: tr("Show help"), examples: ["popcue help every"], options: [.manual],
    completions: [.commands], run: { try $0.help() })

  static let version: Command = Command(name: "version", summary: tr("Print the version"), isHidden: true) { _ in
    try Output.print("popcue \(popcueVersion)")
    return .done
  }
}
