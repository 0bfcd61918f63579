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
