import PopcueBasics
import PopcueRequests

extension Command {
  static let rescheduling: [Command] = [
    Command(
      name: "done", operands: "ID", summary: tr("Mark a reminder as done, even before it is due"),
      examples: ["popcue done pills", "popcue done pills --missed"],
      details: tr(
        """
        The command completes what is showing, snoozed or nagging. If nothing is, it completes the next date, which \
        then does not fire. It does all that the Done button does.
        """),
      options: [.missed.meaning(tr("Complete the latest date that was missed")), .app], completions: [.ids],
      run: { try $0.markDone() }),
    Command(
      name: "snooze", operands: "ID DURATION|WHEN...", summary: tr("Put a reminder off"),
      examples: ["popcue snooze pills 20m", "popcue snooze rent tomorrow 9am"],
      details: tr(
        """
        The command puts off what is showing or, if nothing is, the next date. Words that can be read as a length are \
        a length, so '15h' is fifteen hours and 'until 15h' is three o'clock.
        """), options: [.app],
      completions: [.ids, .nothing], run: { try $0.snooze() }),
    Command(
      name: "skip", operands: "ID", summary: tr("Leave out a reminder's next date"), examples: ["popcue skip stand-up"],
      options: [.app], completions: [.ids], run: { try $0.skip() }),
    Command(
      name: "pause", operands: "[ID]", summary: tr("Hold a reminder until it is resumed"),
      examples: [
        "popcue pause stand-up", "popcue pause --all --until 'aug 17'",
        "popcue pause --all --list work --from 'aug 3' --until 'aug 17'",
      ],
      details: tr(
        """
        The command names the dates that the pause will skip. If a repeat comes less often than weekly or counts \
        from its last Done, a skipped date shows once as overdue when the pause ends.
        """),
      options: [
        .all, .onlyList, .from.meaning(tr("Plan a holiday that starts then; it needs --until")),
        .until.meaning(tr("Resume by itself after this; a bare date includes that day")), .app,
      ],
      completions: [.ids], run: { try $0.pause() }),
    Command(
      name: "resume", operands: "[ID]", summary: tr("Let a paused reminder go on"),
      examples: ["popcue resume stand-up", "popcue resume --all", "popcue resume --list work --from 'aug 3'"],
      details: tr("A countdown goes on from where it stopped, and a repeat keeps its rhythm."),
      options: [.all, .onlyList, .from.meaning(tr("Call off the holiday that starts on that day")), .app],
      completions: [.ids], run: { try $0.resume() }),
    Command(
      name: "extend", operands: "ID [DURATION...]", summary: tr("Give a timer more time"),
      examples: ["popcue extend tea", "popcue extend tea 5m"],
      details: tr("With no length, the command adds a minute. A timer that has run out is snoozed for that long."),
      options: [.app], completions: [.ids, .nothing], run: { try $0.extend() }),
    Command(
      name: "restart", operands: "ID", summary: tr("Run a timer again from its start"),
      examples: ["popcue restart tea"],
      options: [.app], completions: [.ids], run: { try $0.restart() }),
  ]
}
