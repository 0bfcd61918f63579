import PopcueTestSupport
import Testing

/// What the manual says that programs in other languages can do.
struct BusExampleTests {
  let box: Session

  init() throws {
    box = try Session()
    try box.run("popcue list")
  }

  @Test func theGdbusExampleSchedulesTea() throws {
    let example = try Checkout.example(in: "docs/guide/other-languages.md", startingWith: "gdbus")
    #expect(try box.run(example).output.contains("'scheduled'"))
    #expect(try box.column("title", of: "list") == ["Tea"])
  }

  @Test func aButtonStartsTheAppThatHasAttached() throws {
    try box.write(Checkout.example(in: "docs/reference/dbus.md", startingWith: "# ~/kettle.py"), to: "kettle.py")
    try box.run("python3 kettle.py")
    try box.server.click("boil", on: box.server.popup("The water is cold"))
    #expect(try box.server.popup("Boiling").appName == "Kettle")
    try eventually("the response to be finished") {
      try box.column("waiting-responses", of: "apps").allSatisfy { $0 == "0" }
    }
    #expect(try box.server.shown.map(\.summary) == ["The water is cold", "Boiling"])
  }

  @Test func otherLanguagesCanSyncEditAndGoQuiet() throws {
    let call = "gdbus call -e -d org.popcue.Scheduler1 -o /org/popcue/Scheduler1 -m org.popcue.Scheduler1."
    let sync = "\(call)Sync \"{'file': <'mine'>, 'requests': <[{'title': <'Tea'>, 'id': <'t'>, 'in': <600>}]>}\""
    #expect(try box.run(sync).output.contains("'added'"))
    try box.run("\(call)Edit \"{'id': <'t'>, 'set': <{'title': <'Coffee'>}>}\"; \(call)Quiet \"{'for': <60>}\"")
    #expect(try box.run(sync).output.contains("'unchanged'"))
    #expect(try box.column("title", of: "list") == ["Coffee"])
    #expect(try box.run("popcue quiet").output.hasPrefix("quiet until"))
  }
}
