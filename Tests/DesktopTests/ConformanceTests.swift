import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

enum Servers {
  /// The light ones, unless `POPCUE_DESKTOPS` names others.
  static let chosen = (Environment["POPCUE_DESKTOPS"] ?? "xfce dunst").pieces(separatedBy: " ")
  static let areNamed = Environment["POPCUE_DESKTOPS"] != nil
  /// Tests that need more than the light ones' packages run only where they are asked for.
  static let includesHeavy = Environment["POPCUE_HEAVY"] != nil
}

/// One suite for every real server, with real pointer clicks. It writes its table to `.build/conformance`.
@Suite(.serialized) struct ConformanceTests {
  @Test(arguments: Servers.chosen) func conformance(server: String) throws {
    let run = try Conformance(server)
    let cells: KeyValuePairs<String, () throws -> String> = [
      "default": run.defaultAction, "custom": run.customAction, "dismiss": run.dismissal, "text": run.text,
      "replace": run.replacing, "withdraw": run.withdrawing, "image": run.image, "server restart": run.serverRestart,
      "service restart": run.serviceRestart, "burst of 30": run.burst, "one of three": run.oneOfThree,
      "labels": run.labels, "timeout": run.questionTimeout,
    ]
    try fill(cells, on: run.box, table: run.box.name, clear: run.clear)
  }

  @Test(arguments: Servers.chosen) func reminders(server: String) throws {
    let run = try ReminderConformance(server)
    let cells: KeyValuePairs<String, () throws -> String> = [
      "defaults": run.defaults, "stray click": run.strayClick, "click as response": run.clickAsResponse,
      "bring back": run.bringingBack, "link": run.link, "in sight": run.stayingInSight,
      "do not disturb": run.doNotDisturb, "full screen": run.fullScreen,
    ]
    try fill(cells, on: run.box, table: run.box.name + "-reminders", clear: run.clear)
  }

  private func fill(
    _ cells: KeyValuePairs<String, () throws -> String>, on box: Desktop, table: String, clear: () throws -> Void
  ) throws {
    var row = [box.name]
    for (name, check) in cells {
      do {
        row.append(try check())
      } catch {
        Issue.record("\(box.name), \(name): \(error)")
        try box.screenshot("failed-\(table)-\(row.count)")
        row.append("FAILED")
      }
      try clear()
    }
    try box.write("| \(row.joined(separator: " | ")) |\n", to: "\(Checkout.root)/.build/conformance/\(table).md")
  }
}
