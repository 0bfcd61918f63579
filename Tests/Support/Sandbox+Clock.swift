import PopcueBasics

// Programs that see another time than the machine's.
extension Sandbox {
  /// Runs one command with its clock stopped at `now`, such as `2027-01-06 12:00:00`.
  package func attempt(_ command: String, stoppedAt now: String) throws -> Outcome {
    try attempt("LD_PRELOAD=\(fakeTimeLibrary()) FAKETIME='\(now)' \(command)")
  }

  /// Gives every program that is started from here on one running clock, which now shows a local time such as
  /// `2027-01-06 12:00:00`.
  package func setClock(to now: String) throws {
    environment["FAKETIME"] = try run("printf %+d $(($(date -d '\(now)' +%s) - $(date +%s)))").output
    environment["FAKETIME_DONT_FAKE_MONOTONIC"] = "1"
    // The first program with libfaketime makes a semaphore for its children, and it or any fork of it removes that on
    // exit. So one program that never forks holds the semaphore for all.
    let holding = """
      import os, signal, sys
      signal.signal(signal.SIGTERM, lambda *_: sys.exit())
      print(os.environ["FAKETIME_SHARED"], flush=True)
      signal.pause()
      """
    let library = try fakeTimeLibrary()
    let holder = try start("LD_PRELOAD=\(library) exec python3 -c \(holding.shellQuoted)")
    jobs["clock"] = holder
    environment["FAKETIME_SHARED"] = try eventually("the clock: \(holder.errors)", find: { holder.output.nonEmpty })
    environment["LD_PRELOAD"] = library
  }

  package func fakeTimeLibrary() throws -> String {
    let found = try attempt("ls /usr/lib{/*,*}/faketime/libfaketimeMT.so.1").lines
    return try found.first.required("libfaketime is not installed")
  }
}
