internal import CPopcueSystem
internal import Glibc
package import PopcueBasics

/// A running process that this one did not start.
package struct OtherProcess {
  /// Never empty.
  package let command: [String]
  /// In uptime.
  package let started: Span
  /// Unlike an id, it cannot come to mean a later process.
  private let handle: OpenFile

  package init(id: Int32) throws {
    let descriptor = try systemCall(tr("cannot watch process \(id)"), as: .invalid) { popcue_open_process(id) }
    handle = OpenFile(owning: descriptor, name: tr("process \(id)"))
    let words = Files.text(of: "/proc/\(id)/cmdline")?.pieces(separatedBy: "\0").filter { !$0.isEmpty } ?? []
    command = words.isEmpty ? ["process", "\(id)"] : words
    // The start is the twentieth field after the name, which may itself hold spaces and brackets.
    let fields = Files.text(of: "/proc/\(id)/stat")?.pieces(separatedBy: ")").last?.split(separator: " ")
    let ticks = fields?.dropFirst(19).first.flatMap { Int($0) }
    started = ticks.map { .milliseconds($0 * 1000 / sysconf(Int32(_SC_CLK_TCK))) } ?? SystemClock.uptime
  }

  package func awaitEnd() {
    while awaitReadiness(reading: [handle.descriptor], timeout: nil).isEmpty {}
  }
}
