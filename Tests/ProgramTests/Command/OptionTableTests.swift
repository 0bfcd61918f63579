import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueTestSupport
import PopcueWire
import Testing

/// Walks the table of the options that describe a request, so that a new one cannot miss a part of its work.
struct OptionTableTests {
  /// A value for each option. A flag has an empty one.
  static let samples = [
    "title": "New", "from": "2040-01-01", "until": "2041-01-01", "times": "3", "tz": "Asia/Tokyo", "before": "5m",
    "late": "1h", "subtitle": "S", "body": "B", "markup": "", "icon": "alarm", "attach": "cup.png", "sound": "bell",
    "badge": "2", "thread": "t", "summary-argument": "Ann", "info": "a=b", "urgency": "low", "expire": "9s",
    "progress": "5", "hint": "int:x:1", "transient": "", "action": "b=B", "reply": "r=R", "open": "O=https://a.example",
    "snooze": "7m", "done": "Taken", "action-icon": "ok=alarm", "destructive": "ok", "needs-unlock": "ok",
    "category": "c", "on": "ok=true", "nag": "5m", "except-calendar": "leave", "after-done": "", "alarm": "",
    "wake": "", "phone": "",
    "list": "Work",
  ]
  /// A sandbox may set what every other option sets.
  static let closedToSandboxes: Set = [
    "markup", "hint", "on", "except-calendar", "after-done", "alarm", "list", "wake", "phone",
  ]

  @Test func everyOptionIsEditedExportedImportedAndRemoved() throws {
    let box = try Session(with: ["popcue-calendar"])
    try box.write(ICS.calendar(), to: "leave.ics")
    try box.run("popcue calendar add leave.ics")
    func stored(_ id: String) throws -> Request {
      var request = try #require(try box.call(Interface.listPending, Query(app: nil, id: RequestID(id))).items.first)
        .request
      request.content.relocateFiles { path, _ in path.lastPathPiece }
      (request.key.id, request.nonce, request.created, request.fileFolder) = ("", "", nil, nil)
      return request
    }
    let help = try box.run("cp $CHECKOUT/Sources/Examples/Coffee/cup.png .; popcue help edit").output
    #expect(Set([Option].editable.map(\.name)) == Set(Self.samples.keys))
    for option in [Option].editable {
      let (name, sample) = (option.name, try #require(Self.samples[option.name]))
      #expect(help.contains(option.synopsis))
      try box.run("popcue every 'day 9:00' Old --id \(name) --no-sound --reply ok=OK")
      let plain = try stored(name)
      // A sandbox cannot be woken, so only an import can give it that option. The virtual machine edits it.
      let importing = #"popcue export | jq -c '.wake = true' >file; popcue import file"#
      try box.run(option == .wake ? importing : "popcue edit \(name) \(option.spelling) \(sample)")
      let edited = try stored(name)
      #expect(edited != plain, "\(name)")
      #expect(edited.keysClosedToSandboxes.isEmpty != Self.closedToSandboxes.contains(name), "\(name)")

      try box.run("popcue export >file; popcue cancel \(name); popcue import file")
      #expect(try stored(name) == edited, "\(name)")

      // A request cannot do without its title, and its first button has to stay.
      let removal = ["title": "--title Old", "reply": "--no-reply=r"][name] ?? "--no-\(name)"
      try box.run("popcue edit \(name) \(removal)")
      #expect(try stored(name) == plain, "\(name)")
      try box.run("popcue cancel \(name)")
    }
  }
}
