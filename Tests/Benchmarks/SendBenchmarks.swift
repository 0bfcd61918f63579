import PopcueTestSupport

/// From starting a command to its popup arriving. The rivals take turns, so that the machine's moods fall on all alike.
func measureSending() throws {
  let box = try Session()
  try box.run("mkdir link; ln -s \(box.bin)/popcue link/notify-send")
  try box.run("popcue list")
  let rivals: [(name: String, command: [String], appOption: String)] = [
    ("`notify-send`", ["notify-send"], "--app-name"),
    ("`dunstify`", ["dunstify"], "--appname"),
    ("`popcue send`", [box.bin + "/popcue", "send"], "--app"),
    ("The `notify-send` link", [box.home + "/link/notify-send"], "--app-name"),
  ]
  for locale in ["de_DE", "C"] {
    box.environment["LOCPATH"] = locale == "C" ? nil : Checkout.root + "/.build/locales"
    box.environment["LC_ALL"] = locale + ".UTF-8"
    let medians = try inTurn(rivals.indices, rounds: 500) { index, round in
      let rival = rivals[index]
      // Each app stays within its burst.
      return try box.timeToPopup(rival.command + ["T", "Body", rival.appOption, "\(locale)\(index)-\(round / 25)"])
    }.map(\.median)
    for (rival, median) in zip(rivals, medians) {
      row(
        "\(rival.name) under \(locale), start to `Notify`", "\(median.inMilliseconds): \(median.ratio(to: medians[0]))")
    }
  }
  let cold = try (0..<50).map { _ in
    try box.stopService()
    return try box.timeToPopup([box.bin + "/popcue", "send", "T", "Body"])
  }
  row("`popcue send` when the service must be started", cold.spread)
}
