import PopcueTestSupport
import Testing

/// The manual's examples, run as printed. The README's Swift is built by `ExampleTests`.
struct ManualTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  @Test func theReadmesShellLines() throws {
    try box.write("all:\n\t@echo built", to: "Makefile")
    try box.write("#!/bin/sh\necho backed up", to: box.bin + "/backup", isExecutable: true)
    let job = try box.start("set -e\n" + Checkout.example(in: "README.md", startingWith: "popcue in"))
    try box.server.click("yes", on: box.server.popup("Back up now?"))
    let outcome = try job.finish()
    #expect(outcome.status == 0, "\(outcome)")
    #expect(outcome.lines.suffix(3) == ["yes", "backed up", "built"], "\(outcome)")
    #expect(try box.column("title", of: "list").sorted() == ["Pills", "Stand-up", "Tea", "call mum"])
  }

  @Test func theScheduleExamples() throws {
    try box.run(Checkout.example(in: "docs/schedule.md", startingWith: "popcue every"))
    #expect(try box.run("popcue list --format '{title} {paused}'").lines == ["Tablets true", "Tablets true"])
    try box.write(Checkout.example(in: "docs/schedule.md", startingWith: "# ~/.config"), to: ".config/reminders.txt")
    try box.run("popcue cancel --all; popcue sync ~/.config/reminders.txt")
    #expect(try box.column("title", of: "list").sorted() == ["Fix #42", "Friday report", "Mum's birthday", "Pills"])
  }

  @Test func otherLanguagesCanSyncEditAndGoQuiet() throws {
    let call = "gdbus call -e -d org.popcue.Scheduler1 -o /org/popcue/Scheduler1 -m org.popcue.Scheduler1."
    let sync = "\(call)Sync \"{'file': <'mine'>, 'requests': <[{'title': <'Tea'>, 'id': <'t'>, 'in': <600>}]>}\""
    #expect(try box.run("popcue list; \(sync)").output.contains("'added'"))
    try box.run("\(call)Edit \"{'id': <'t'>, 'set': <{'title': <'Coffee'>}>}\"; \(call)Quiet \"{'for': <60>}\"")
    #expect(try box.run(sync).output.contains("'unchanged'"))
    #expect(try box.column("title", of: "list") == ["Coffee"])
    #expect(try box.run("popcue quiet").output.hasPrefix("quiet until"))
  }

  @Test func theGdbusExample() throws {
    try box.run("popcue list")
    #expect(try box.run(Checkout.example(in: "docs/dbus.md", startingWith: "gdbus")).output.contains("'scheduled'"))
    #expect(try box.column("title", of: "list") == ["Tea"])
  }

  @Test func thePythonExample() throws {
    try box.write(Checkout.example(in: "docs/dbus.md", startingWith: "from gi"), to: "example.py")
    let job = try box.start("popcue list; /usr/bin/python3 example.py")
    try box.server.click("more", on: box.server.popup("Tea"))
    #expect(try job.finish().output == "more")
  }
}
