import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem

extension Command {
  static let all: [Command] =
    posting + answering + managing + rescheduling + settings + calendars + remote + housekeeping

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
        If a file is missing or a progress is out of range, the command warns and still shows the notification. A \
        command that is given with --on is run by 'sh -c', in the current folder and with the current PATH. It finds \
        the details in POPCUE_ID, POPCUE_APP, POPCUE_ACTION and POPCUE_TEXT.
        """),
      options: .posting, takesAliases: true, run: { try $0.send() }),
    Command(
      name: "add", operands: "SENTENCE...", summary: tr("Set a reminder from a sentence"),
      examples: [
        "popcue add call mum tomorrow 9am", "popcue add Yoga mondays 6pm",
        "popcue add Pills daily at 8am for 10 days --nag 5m", "popcue add friday 9:00 -- Plan the monday meeting",
      ],
      details: tr(
        """
        The title and the time may come in any order, and the time is spelled as for 'in', 'at' or 'every'. Words in \
        double quotes are always the title, and so are words after a '--' that follows the time. A link, 'remind me a \
        week before' and 'nag every 5m' do what --open, --before and --nag do. A reminder plays a sound, and has Done \
        and Snooze buttons.
        """),
      options: .bounds + [.before, .exceptCalendar, .afterDone] + .reminding, takesAliases: true, run: { try $0.add() }),
    Command(
      name: "in", operands: "DURATION TITLE [BODY]", summary: tr("Set a reminder for after a length of time"),
      examples: ["popcue in 4m Tea", "popcue in 1h30m Laundry --alarm --no-snooze"],
      details: tr(
        """
        A length can be written as '90s', '10 min', '1h30', '1.5h', 'half an hour', '01:30:00', '2 days', '3 months', \
        '3 days at 4pm' or 'PT10M'. Time that the machine spends asleep counts. Days and longer units keep the time \
        on the clock.
        """),
      options: [.from, .zone, .before] + .reminding, startsWithTime: true, takesAliases: true,
      run: { try $0.post(.delay) }),
    Command(
      name: "at", operands: "WHEN TITLE [BODY]", summary: tr("Set a reminder for a date or a time"),
      examples: [
        "popcue at 'tomorrow 9am' Dentist", "popcue at 17:00 'Call New York' --tz America/New_York",
        "popcue at 'friday 14:00' Dentist --before 1d --before 30m",
      ],
      details: tr(
        """
        A time can be written as '14:00', '5.30pm', 'half past seven in the evening', '3pm EST', 'tomorrow morning', \
        'friday 17:00', 'the 15th', 'jul 31 10am', '24.12.', 'end of month', 'first friday of march', '1 week before \
        march 3', '@1800000000' or in RFC 3339. A time with no day means the next such time, and a day with no time \
        means 09:00. If a time has two readings, as '3:30' has, the command asks on a terminal and refuses it \
        elsewhere.
        """),
      options: [.from, .zone, .before] + .reminding, startsWithTime: true, takesAliases: true,
      run: { try $0.post(.moment) }),
    Command(
      name: "every", operands: "RULE TITLE [BODY]", summary: tr("Set a reminder that repeats"),
      examples: [
        "popcue every 'mon-fri 9:30' Stand-up --snooze 5m --open Join=https://meet.example/x --late 15m",
        "popcue every 'day 8:00,20:00' Pills --done Taken --nag 5m --id pills",
        "popcue every 'last friday 16:00' Timesheet --dry-run",
        "popcue every '5 days 9:00' 'Water the plants' --after-done",
      ],
      details: tr(
        """
        A rule can be written as '20m', '2 weeks', 'day 8:00,20:00', 'mon/wed/fri 7am', 'day except sunday', 'hour at \
        :30', 'month on the 31st', '2nd and 4th friday', 'last working day', 'quarter on the 1st', 'mon-thu 9:00, fri \
        8:00', '30m 9-5 weekdays' or as a cron line.
        """),
      options: .bounds + [.before, .exceptCalendar, .afterDone] + .reminding, startsWithTime: true, takesAliases: true,
      run: { try $0.post(.rule) }),
    Command(
      name: "cycle", operands: "STEPS [TITLE] [BODY]", summary: tr("Start a timer that runs through named steps"),
      examples: ["popcue cycle '25m work, 5m rest x4' Focus", "popcue cycle 'soak 10 min, boil 20 min' Beans --alarm"],
      details: tr(
        """
        Each step has a length and a name, and a count such as 'x4' or 'four times' repeats all the steps. A popup comes \
        at the end of each step, and the next step starts at once. 'skip' ends a step early.
        """),
      options: [.from] + .reminding, takesAliases: true, run: { try $0.cycle() }),
    Command(
      name: "near", operands: "LAT,LON TITLE [BODY]", summary: tr("Set a reminder for arriving at a place"),
      examples: [
        "popcue near 52.52,13.405 'Buy milk' --radius 300m", "popcue near 52.52,13.405 Keys? --leaving --repeat",
      ],
      details: tr(
        """
        This command needs the location service GeoClue. Popcue asks for the position only while such a reminder is \
        scheduled.
        """),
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
        The command prints the id of the answer, and any typed text on the next line. Its status is 1 for No and 0 \
        for any other answer. A --snooze or --open button does not answer the question, which comes back.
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
        'run' exits with the status of the command. Under --log and --tail the command writes to a pipe, not to the \
        terminal. Only a process's parent can learn its status, so --pid just says that the process ended, and exits \
        with 0.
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
        The flags, the output and the exit statuses are those of libnotify 0.8. A link named 'notify-send' runs this \
        command too. The link is installed in 'libexec/popcue', a folder that you may put first on PATH.
        """),
      readsOwnFlags: true, run: { NotifySend(client: $0.client).run($0.operands) }),
    Command(
      name: "badge", operands: "N", summary: tr("Set the count on an app's launcher icon"),
      examples: ["popcue badge 3 --app org.example.Chat", "popcue badge 0"], options: [.app], run: { try $0.setBadge() }
    ),
  ]

  private static let answering: [Command] = [
    Command(
      name: "respond", operands: "ID ACTION", summary: tr("Answer a notification, as a click would"),
      examples: [
        "popcue respond pills done", "popcue respond chat reply --text 'On my way'", "popcue respond tea dismiss",
      ],
      options: [.text, .app], completions: [.ids, .actions], run: { try $0.respond() }),
    Command(
      name: "wait", operands: "ID", summary: tr("Print the response to a notification"),
      examples: ["popcue wait \"$(popcue in 4m Tea)\"", "popcue wait pills --timeout 1h"],
      details: tr(
        """
        The command prints the response to the latest popup with this id, even if that response came earlier. It \
        never withdraws the popup.
        """),
      options: [.timeout, .app], completions: [.ids], run: { try $0.wait() }),
    Command(
      name: "watch", summary: tr("Print a line of JSON for each event"),
      examples: ["popcue watch | jq 'select(.outcome == \"answered\")'", "popcue watch --all"],
      options: [.all.meaning(tr("Also print what is scheduled, edited, snoozed, paused and resumed")), .app],
      run: { try $0.watch() }),
    Command(
      name: "center", summary: tr("Open the notification centre"), examples: ["popcue center"],
      run: { try $0.openCenter() }),
    Command(
      name: "quick-action", operands: "APP TYPE", summary: tr("Send a quick action to an app"),
      examples: ["popcue quick-action org.example.Notes new"],
      details: tr(
        """
        A quick action is an item in the menu of an app's launcher icon, and this command is the item's Exec line. \
        The app is started if it is not running.
        """),
      completions: [.apps, .nothing], run: { try $0.chooseQuickAction() }),
  ]

  private static let managing: [Command] = [
    Command(
      name: "list", operands: "[ID]", summary: tr("List what is scheduled, soonest first"),
      examples: [
        "popcue list", "popcue list --search dentist", "popcue list --list work", "popcue list --delivered",
        "popcue list --app org.example.Chat --json",
        "popcue list --limit 1 --format '{title} {in}' --follow",
      ],
      details: tr("With --follow, an empty line stands for an empty list."),
      options: [
        .search, .list.meaning(tr("List only what is in this list")), .delivered, .limit, .format, .follow, .app,
      ], completions: [.ids], run: { try $0.list() }),
    Command(
      name: "history", operands: "[ID]", summary: tr("List what happened, newest first"),
      examples: ["popcue history", "popcue history pills --since tuesday", "popcue history --missed"],
      details: tr(
        """
        Each notification is listed at the time that it was due. On a terminal the list stops at the latest 50, \
        unless --limit says otherwise.
        """), options: [.search, .missed, .since, .limit, .app],
      completions: [.ids], run: { try $0.history() }),
    Command(
      name: "cancel", operands: "[ID...]", summary: tr("Withdraw notifications, scheduled or shown"),
      examples: ["popcue cancel pills", "popcue cancel --all", "popcue cancel --all --list work"],
      options: [
        .all, .onlyList, .missed.meaning(tr("Withdraw nothing, and clear what was missed from the lists of that")),
        .app,
      ], completions: [.ids],
      run: { try $0.cancel() }),
    Command(
      name: "edit", operands: "ID", summary: tr("Change a notification, and keep the rest of it"),
      examples: [
        "popcue edit pills --every 'day 7:15'", "popcue edit dentist --at 'friday 14:15' --title 'Dentist, room 4'",
        "popcue edit pills --no-nag --no-action=later",
      ],
      details: tr(
        """
        --no-OPTION removes what an option gave, and --no-OPTION=NAME removes one of several. The notification keeps \
        its history and its pause. Unless the time changes, a repeat also keeps its rhythm and any skip.
        """),
      options: [.delay, .moment, .rule, .cycle, .app] + .editable, completions: [.ids], takesAliases: true,
      removable: .editable, run: { try $0.edit() }),
  ]

  private static let settings: [Command] = [
    Command(
      name: "quiet", operands: "[RANGE|DURATION|WHEN|off...]", summary: tr("Hold popups back, every day or once"),
      examples: [
        "popcue quiet 22:00-7:00", "popcue quiet 'mon-fri 22:00-7:00, sat-sun 23:00-10:00'", "popcue quiet 1h",
        "popcue quiet until 14:00", "popcue quiet off",
      ],
      details: tr(
        """
        With no argument the command says what is set, and 'off' ends all quiet. A night belongs to the day on which \
        it starts. While it is quiet, notifications go to 'popcue list --delivered' with no popup, and nothing nags. \
        Alarms, questions, critical notifications and time-sensitive ones that are allowed still show. When the quiet \
        ends, one popup says what came.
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
        'allow' and 'deny' turn an app's notifications on and off, and 'quiet' keeps them without popups. 'show' \
        lists an app's settings, 'open' opens the app's own settings, and 'forget' removes the app with all that it \
        has scheduled. 'set' takes 'style=automatic|quiet|temporary|persistent', 'previews=always|unlocked|never', \
        'default-sound=NAME', 'snooze=DURATION' and 'push-server=URL', and 'on' or 'off' for 'sound', 'badge', \
        'critical', 'time-sensitive', 'lock-screen', 'list', 'push' and 'phone'.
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
        The file has one reminder on each line, as 'add' takes it, options included. A '#' at the start of a line, or \
        with a space on each side, starts a comment. The command adds, changes and removes only the reminders that \
        came from this file, and it makes all of those changes or none. A file can hold commands, so sync only what \
        you would run.
        """),
      options: [.dryRun.meaning(tr("Print the changes, and make none")), .remove, .app], completions: [.files],
      run: { try $0.sync() }),
    Command(
      name: "backup", operands: "FILE", summary: tr("Write all of Popcue's data to one file"),
      examples: ["popcue backup ~/popcue.backup"],
      details: tr(
        """
        The backup holds passwords and keys, so only you can read it. The service may be running. An earlier backup \
        is replaced once the new one is whole, and any other file is left alone.
        """),
      completions: [.files], run: { try $0.backUp() }),
    Command(
      name: "restore", operands: "FILE", summary: tr("Replace all of Popcue's data with a backup"),
      examples: ["popcue restore ~/popcue.backup"],
      details: tr(
        """
        A restore replaces everything or nothing. The data that it replaces is kept in a folder, which 'restore' also \
        takes. A backup holds commands and extensions, so restore only your own.
        """),
      completions: [.files], run: { try $0.restore() }),
    Command(
      name: "export", summary: tr("Print everything that is scheduled, as JSON Lines"),
      examples: ["popcue export > all.jsonl"],
      details: tr(
        """
        An export includes attachments, categories and apps' settings. To keep everything, use 'backup'.
        """),
      options: [.app], run: { try $0.export() }),
    Command(
      name: "import", operands: "FILE", summary: tr("Add the notifications in a JSON file"),
      examples: ["popcue import all.jsonl", "echo '{\"title\": \"Tea\", \"in\": \"4m\"}' | popcue import -"],
      details: tr(
        """
        Each line is an object with 'title' or 'body', and with one of 'at', 'in', 'every', 'cycle' and 'near'. Its \
        other keys are named as the options are. The command adds every line or none. A file can hold commands, so \
        import only what you would run.
        """),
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
