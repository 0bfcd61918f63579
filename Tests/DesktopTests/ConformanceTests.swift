import PopcueModel
import PopcueSystem
import PopcueTestSupport
import Testing

enum Servers {
  /// The light ones, unless `POPCUE_DESKTOPS` names others.
  static let chosen = (Environment["POPCUE_DESKTOPS"] ?? "xfce dunst").pieces(separatedBy: " ")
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
    var row = [run.box.name]
    for (name, check) in cells {
      do {
        row.append(try check())
      } catch {
        Issue.record("\(server), \(name): \(error)")
        try run.box.screenshot("failed-\(run.box.name)-\(row.count)")
        row.append("FAILED")
      }
      try run.clear()
    }
    let file = "\(Checkout.root)/.build/conformance/\(run.box.name).md"
    try run.box.write("| \(row.joined(separator: " | ")) |\n", to: file)
  }
}
