import PopcueTestSupport

/// The real window on a private display, with 100,000 pending and 50,000 in history, all of which are still delivered.
func measureCenter() throws {
  let box = try Desktop("xfce", with: ["popcue-window"])
  try box.fill(0..<100_000)
  try box.fillHistory(50_000)

  let openings = try (0..<5).map { _ in
    var center: Job?
    let span = try box.timeToStillness { center = try box.start("exec popcue center") }
    try box.run("desktop window Popcue await 'Needs an Answer'; desktop window Popcue focus; xdotool key ctrl+w")
    _ = try center?.finish()
    return span
  }
  row("The centre, from its start to Today drawn", openings.medianAndWorst)

  let center = try box.start("exec popcue center")
  try box.run("desktop window Popcue focus")
  let pages = [("Delivered", "2"), ("Upcoming", "3"), ("History", "h")]
  let turns = try (pages + pages).map { _, key in try box.timeToStillness { try box.run("xdotool key ctrl+\(key)") } }
  row("From a key to another page drawn", turns.medianAndWorst)

  for (name, key) in pages.dropFirst() {
    try box.run("xdotool key ctrl+\(key) sleep 1 mousemove 640 500")
    let waits = try box.waits(during: "xdotool click --repeat 600 --delay 25 5 mousemove 5 400")
    row("The window's waits while \(name) is scrolled by 600 steps of the wheel", waits.medianAndWorst)
  }

  try box.run("xdotool key ctrl+f sleep 1")
  for (kind, words) in [("many have", "reminder"), ("none has", "dentist")] {
    let searches = try (0..<5).map { _ in
      try box.run("xdotool key ctrl+a BackSpace sleep 1")
      return try box.timeToStillness { try box.run("xdotool type --delay 0 \(words)") }
    }
    row("From typing a word that \(kind) to the whole result", searches.medianAndWorst)
  }
  try box.run("desktop window Popcue await 'No Results'")
  let typing = "for _ in 1 2 3; do xdotool key ctrl+a; xdotool type --delay 400 'reminder 99871'; done; sleep 1"
  row("The window's waits while a search is typed", try box.waits(during: typing).medianAndWorst)
  withExtendedLifetime(center) {}
}
