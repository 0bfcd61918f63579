import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueWire

/// The real windows on a private display, with real extensions.
func measureCards() throws {
  try measureFullViews()
  try measureWidgets()
}

/// Each has the same picture, the plain one as an attachment.
private func measureFullViews() throws {
  let box = try Desktop("xfce", with: ["popcue-window"])
  // Or the screen would go on changing once the view is drawn.
  try box.run(
    "mkdir -p $XDG_CONFIG_HOME/gtk-4.0; printf '%s\\n' [Settings] gtk-cursor-blink=0 gtk-enable-animations=0 >$XDG_CONFIG_HOME/gtk-4.0/settings.ini"
  )
  try box.installExample("Coffee", "Content")
  let card =
    #"{card: {row: [{image: .request.attachments[0].path, height: 96}, {column: [{text: .request.title, style: "title"}, {text: "1 cup"}, {progress: 0.25}]}]}}"#
  try box.installExtension(
    "script", at: .content, app: "script", more: "HidesDefaultContent=true", script: "exec jq -c --unbuffered '\(card)'"
  )
  let kinds = [
    ("plain", "plain"), ("with a script's card", "script"), ("with a card in Swift", "popcue-example-coffee"),
  ]
  var spans: [String: [Span]] = [:]
  for _ in 0..<9 {
    for (_, app) in kinds {
      try box.run(
        """
        popcue category set coffee --app \(app) --reply say=Say
        popcue send Coffee --id c --app \(app) --category coffee --attach $CHECKOUT/Sources/Examples/Coffee/cup.png
        """)
      let labels = try box.labels(on: "Coffee")
      try box.run("sleep 1; desktop click point \((labels.firstIndex(of: "Say") ?? 0) + 1); xdotool mousedown 1")
      spans[app, default: []].append(try box.timeToStillness { try box.run("xdotool mouseup 1 mousemove 5 400") })
      if app != "plain" { try box.window("Coffee", "await '1 cup'") }
      try box.run("popcue cancel c --app \(app); desktop window Coffee gone")
    }
  }
  for (kind, app) in kinds { row("From a click to the full view, \(kind)", spans[app, default: []].medianAndWorst) }
}

private func measureWidgets() throws {
  let box = try Desktop("xfce", with: ["popcue-window"])
  let names = (0..<10).map { "w\($0)" }
  for name in names {
    try box.installExtension(
      name, at: .widget,
      script: """
        read -r line; [ ! -e ~/busy ] || [ $POPCUE_EXTENSION != w0 ] || while sleep 0.02; do jq -cnf ~/busy; done
        sleep $([ $POPCUE_EXTENSION = w9 ] && echo 8 || echo 0.5); echo "{\\"card\\": {\\"text\\": \\"$(seq -s ' ' $$ $(($$ + 9)))\\"}}"; cat
        """)
  }
  try box.run("popcue list")
  try box.call(Interface.arrangeWidgets, .with { $0.ids = names.map { ExtensionID($0) } })
  let loads = try (0..<5).map { _ in
    var center: Job?
    let span = try box.timeToStillness { center = try box.start("exec popcue center") }
    try box.run("desktop window Popcue focus; xdotool key ctrl+w")
    _ = try center?.finish()
    return span
  }
  row("From starting the centre to new cards, with nine widgets that take 0.5 s and one 8 s", loads.medianAndWorst)

  let costly = [
    ("199 buttons", #"{card: {column: [range(199) | {button: "\(.) \(now)"}]}}"#),
    ("16 KiB of unbroken text", #"{card: {column: [range(4) | {text: ("W" * 4000 + "\(now)")}]}}"#),
    ("64 KiB in fields", #"{card: {column: [range(8) | {field: "\(.)", lines: 2, value: ("w" * 7900 + "\(now)")}]}}"#),
  ]
  for (kind, card) in costly {
    try box.write(card, to: "busy")
    let center = try box.start("exec popcue center")
    try box.run("desktop window Popcue focus; sleep 2")
    row("The window's waits while a widget keeps sending \(kind)", try box.waits(during: "sleep 10").medianAndWorst)
    try box.run("xdotool key ctrl+w")
    try center.finish()
  }
}
