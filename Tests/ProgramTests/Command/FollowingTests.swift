import PopcueBasics
import PopcueTestSupport
import Testing

struct FollowingTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  @Test(arguments: [
    ("{title} {in}", "Tea\\n\\x1b in 4 min"), (#"{id}\t{info.cup}{every}"#, "tea\tbig"),
    (#"{"text": "{id}"}"#, #"{"text": "tea"}"#), ("{} {{id}} {", "{} {tea} {"),
    ("{title:json} {every:json}", #""Tea\n\u001b" null"#),
  ])
  func aTemplateIsFilled(template: String, line: String) throws {
    try box.run(#"popcue in 4m $'Tea\n\e' --id tea --info cup=big"#)
    #expect(try box.run("popcue list --format '\(template)'").output == line)
  }

  @Test func anUnknownKeyIsNamedEvenWithNothingToList() throws {
    let outcome = try box.attempt("popcue list --format '{titel}'")
    #expect(outcome.status == 2 && outcome.errors.contains("Did you mean 'title'?"), "\(outcome)")
  }

  @Test func followPrintsWhenTheTextChanges() throws {
    let bar = try box.start("exec popcue list --limit 1 --format '{title} {in}' --follow >bar")
    func expect(_ lines: String...) throws {
      try eventually("\(lines), not \(box.read("bar") ?? "") \(bar.errors)") {
        try box.run("sed 's/^$/-/' bar; true").lines == lines
      }
    }
    try box.run("touch bar")
    try expect("-")
    try box.run("popcue in 3h Tea --id tea; popcue in 9h Later --id later")
    try expect("-", "Tea in 3 h")
    try box.stopService()
    try box.run("popcue cancel later; popcue pause tea")
    try expect("-", "Tea in 3 h", "Tea paused")
    try box.run("popcue cancel tea")
    try expect("-", "Tea in 3 h", "Tea paused", "-")
    try box.run("popcue in 90s Egg")
    try eventually("a countdown") { try box.attempt("grep Egg bar").lines.count >= 3 }
  }

  @Test func watchAllAddsWhatHappensToTheSchedule() throws {
    let jobs = try ["exec popcue watch", "exec popcue watch --all"].map(box.start)
    for job in jobs { try eventually("the watch") { job.errors.contains("watching") } }
    try box.run("popcue in 1h T --id t; for verb in 'edit --title U' pause resume cancel; do popcue $verb t; done")
    for (job, events) in zip(jobs, [["cancelled"], ["scheduled", "edited", "paused", "resumed", "cancelled"]]) {
      try eventually("the cancellation") { job.output.contains("cancelled") }
      #expect(try job.output.split(separator: "\n").map { try Value(json: $0.utf8)["event"]?.text } == events)
    }
  }
}
