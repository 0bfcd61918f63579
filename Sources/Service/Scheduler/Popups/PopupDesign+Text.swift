internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension PopupDesign {
  // Servers lay out all that they are given, and some take seconds over a long text.
  private static let shownTitleBytes = 1 << 10
  private static let shownBodyBytes = 8 << 10

  /// The summary and the body. The body ends with how to choose the `unreachable` buttons.
  func text(naming unreachable: [Button]) -> (summary: String, body: String) {
    let title = isConcealed && !category.showsTitleWhenHidden ? "" : content.title
    let subtitle = isConcealed && !category.showsSubtitleWhenHidden ? "" : content.subtitle
    let summary = title.nonEmpty ?? subtitle.nonEmpty ?? identity.name

    var lines: [String] = []
    if !title.isEmpty, !subtitle.isEmpty {
      let text = literal(subtitle.shortened(toBytes: Self.shownTitleBytes))
      lines.append(traits.parsesMarkup ? "<b>\(text)</b>" : text)
    }
    if let time = showing.request.timeInWords(now: now, zone: zone) { lines.append(time) }
    if let progress = content.progress, !traits.drawsProgress {
      lines.append((0..<10).map { $0 < progress / 10 ? "■" : "□" }.joined() + " \(progress)%")
    }
    if isConcealed {
      lines.append(literal(category.placeholder(count: folded.count + 1)))
      if hidesButtons, !isLocked, !hasWindows, hasCommand { lines.append(tr("To answer it: popcue list --delivered")) }
    } else {
      let takesMarkup = traits.parsesMarkup && traits.decodesEntities
      if let step = showing.request.endedStepInWords { lines.append(literal(step)) }
      let keepsMarkup = content.isMarkup && takesMarkup && content.body.utf8.count <= Self.shownBodyBytes
      lines.append(
        keepsMarkup
          ? content.body.displayable : literal(content.shortened(content.plainBody, toBytes: Self.shownBodyBytes)))
      lines += ([lateness, threadSummary] + ways(toChoose: unreachable)).compactMap { $0.map(literal) }
    }
    var body = lines.filter { !$0.isEmpty }.joined(separator: "\n")
    // Each line of a summary is a title, and titles with only a space between them would read as a single title.
    if showing.purpose == .summary, traits.joinsLinesWhileFolded {
      body = body.pieces(separatedBy: "\n").joined(separator: " · ")
    }
    return arranged(
      title: summary.shortened(toBytes: Self.shownTitleBytes).displayable,
      body: traits.joinsLines ? body.withLineSeparators : body)
  }

  /// Escapes the title as the server needs, and fills an empty body if the server requires one.
  private func arranged(title: String, body: String) -> (summary: String, body: String) {
    if traits.titleSyntax == .markupOnlyAsBody, title.contains(where: "&<".contains) {
      return ("<b>\(title.escapedAsMarkup)</b>" + (body.isEmpty ? "" : "\n" + body), "")
    }
    return (
      traits.titleSyntax == .markup ? title.escapedAsMarkup : title, body.isEmpty && traits.needsBody ? " " : body
    )
  }

  private func literal(_ text: String) -> String {
    text.displayable.escapedAsBody(for: traits)
  }

  /// The line that says when a late notification was sent or due, or when an alarm rang in vain.
  var lateness: String? {
    guard !showing.hasRungOut else { return tr("Missed alarm: it rang at \(zone.brief(showing.date, now: now))") }
    guard !showing.request.schedule.trigger.isImmediate else {
      return now - showing.due > .minutes(1) && showing.life.popup == nil
        ? tr("Sent \(zone.brief(showing.due, now: now))") : nil
    }
    guard showing.isOverdue || showing.count > 1, !showing.request.isWarning, showing.request.event == nil
    else { return nil }
    let date = zone.brief(showing.due, now: now)
    let earlier = showing.count - 1
    guard earlier > 0 else { return tr("Was due \(date)") }
    return tr(
      earlier, one: "Was due \(date), and \(earlier) time before", other: "Was due \(date), and \(earlier) times before"
    )
  }

  /// The line that counts the notifications folded behind this popup.
  private var threadSummary: String? {
    guard !folded.isEmpty else { return nil }
    let contents = folded.map(\.request.content)
    let count = contents.reduce(0) { $0 + $1.summaryArgumentCount }
    var names: [String] = []
    for name in contents.map(\.summaryArgument) where !name.isEmpty && !names.contains(name) { names.append(name) }
    if names.count > 4 {
      let rest = names.count - 3
      names = names.prefix(3) + [tr(rest, one: "\(rest) other", other: "\(rest) others")]
    }
    let senders = names.inWords
    let summary =
      if let format = category.summaryFormat.nonEmpty {
        format.filling(count: count, names: senders)
      } else if names.isEmpty {
        tr(count, one: "\(count) more notification", other: "\(count) more notifications")
      } else {
        tr(
          count, one: "\(count) more notification from \(senders)", other: "\(count) more notifications from \(senders)"
        )
      }
    return summary.shortened(toBytes: Self.shownTitleBytes)
  }

  /// The lines that say how to choose buttons that are not drawn: by a command, or else from the server's menu.
  private func ways(toChoose buttons: [Button]) -> [String] {
    guard !hasCommand else { return buttons.map(command) }
    let hasMenu = traits.buttonLimit == 0 && traits.information.capabilities.contains("actions")
    let titles = buttons.filter { $0.action?.takesText != true }.map(\.title)
    return hasMenu && !titles.isEmpty ? [tr("In this notification's menu: \(titles.joined(separator: ", "))")] : []
  }

  private func command(for button: Button) -> String {
    let key = showing.key
    let operands = [key.id.text, button.answer.name]
    let words =
      (key.app == Key.defaultApp ? [] : ["--app", key.app.text])
      + (button.action?.takesText == true ? ["--text", "TEXT"] : [])
      + (operands.contains { $0.hasPrefix("-") } ? ["--"] : []) + operands
    return "\(button.title): popcue respond \(words.map(\.shellQuoted).joined(separator: " "))"
  }

}
