import PopcueTestSupport

/// From starting a command to its popup arriving. The rivals take turns, so that the machine's moods fall on all alike.
func measureSending() throws {
  let box = try Session()
  let release = try Session.ofRelease()
  try box.run("mkdir link; ln -s \(box.bin)/popcue link/notify-send")
  for session in [box, release] { try session.run("popcue list") }
  let rivals: [(name: String, box: Session, command: [String], appOption: String)] = [
    ("`notify-send`", box, ["notify-send"], "--app-name"),
    ("`popcue send`", box, [box.bin + "/popcue", "send"], "--app"),
    ("The `notify-send` link", box, [box.home + "/link/notify-send"], "--app-name"),
    ("The release's `popcue send`", release, [release.bin + "/popcue", "send"], "--app"),
  ]
  let medians = try inTurn(rivals.indices, rounds: 500) { index, round in
    let rival = rivals[index]
    // Each app stays within its burst.
    return try rival.box.timeToPopup(rival.command + ["T", "Body", rival.appOption, "app\(index)-\(round / 25)"])
  }.map(\.median)
  for (rival, median) in zip(rivals, medians) {
    row("\(rival.name), start to `Notify`", "\(median.inMilliseconds): \(median.ratio(to: medians[0]))")
  }
  let cold = try (0..<50).map { _ in
    try box.stopService()
    return try box.timeToPopup([box.bin + "/popcue", "send", "T", "Body"])
  }
  row("`popcue send` when the service must be started", cold.spread)
}
