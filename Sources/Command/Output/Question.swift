import Glibc
import PopcueBasics
import PopcueRequests
import PopcueSystem

/// A numbered choice on the terminal, between the readings of a time.
enum Question {
  /// A job in the background would be stopped if it read from its terminal.
  static var canBeAsked: Bool {
    isatty(STDIN_FILENO) == 1 && Output.error.isTerminal && [-1, getpgrp()].contains(tcgetpgrp(STDIN_FILENO))
  }

  /// The spelling that the person chooses, or `nil` if they choose none.
  static func ask(_ advice: Advice) -> String? {
    let readings = advice.readings
    printError(advice.reason.terminalSafe + ":")
    for (number, meaning) in zip(1..., readings.compactMap(\.meaning)) {
      let title = advice.showsTitles && !meaning.title.isEmpty ? "  " + meaning.title.quoted : ""
      printError("  \(String(number).styled(.bold, on: .error))  \((meaning.when + title).terminalSafe)")
    }
    let numbers = readings.count == 1 ? "1" : "1-\(readings.count)"
    // TRANSLATORS: Keep the letter q, which is what the person has to type.
    let prompt =
      advice.template == nil
      ? tr("Which one? (\(numbers), or q for none) [1]") : tr("Which one? (\(numbers), your own, or q for none) [1]")
    while true {
      try? writeAll(Array((prompt + " ").utf8), to: STDERR_FILENO, name: "standard error")
      guard let answer = readLine()?.trimmed else {
        printError("")
        return nil
      }
      if ["q", "quit", "n", "no", "none"].contains(answer.lowercased()) { return nil }
      if let number = answer.isEmpty || answer.lowercased() == "y" ? 1 : Int(answer) {
        if (1...readings.count).contains(number) { return readings[number - 1].spelling }
      } else if let template = advice.template {
        return template.replacing(Advice.gap, with: answer)
      }
    }
  }
}

extension Context {
  /// For reading the times that were typed. It asks about one with several readings, if a person is there to answer.
  var typedTime: TimeContext {
    var time = TimeContext(now: SystemClock.now)
    if !wantsJSON, Question.canBeAsked { time.asker = Question.ask }
    return time
  }
}
