import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport

extension Desktop {
  /// From the start of `action` to the last change that it makes on the screen.
  func timeToStillness(_ action: () throws -> Void) throws -> Span {
    let watcher = try start("exec desktop still")
    try eventually("the watcher") { !watcher.output.isEmpty }
    let start = SystemClock.now
    try action()
    let seconds = try watcher.finish().lines.last.flatMap(Double.init).flatMap(Span.init(seconds:))
    return try .epoch + seconds.required(watcher.errors) - start
  }

  /// How long the window's main loop takes to answer, asked every 5 ms for as long as a script runs.
  func waits(during script: String) throws -> [Span] {
    let bus = try connect()
    let question = Endpoint(popcueDesktopID, "/org/popcue/Popcue", interface: "org.gtk.Actions").call("List")
    let job = try start(script)
    var waits: [Span] = []
    while job.isRunning {
      waits.append(try time { try bus.call(question) })
      SystemClock.pause(.milliseconds(5))
    }
    return waits
  }
}
