internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// Runs `popcue-calendar`, which alone links the libraries that read what strangers have written.
package enum CalendarProgram {
  package static let name: String = "popcue-calendar"

  package static var isInstalled: Bool { Environment.companion(named: name) != nil }

  /// Blocks until the program has ended. The order goes on its standard input, since it may hold secrets.
  package static func read(_ order: ReadingOrder) -> Reading {
    do { return try run(order) } catch { return Reading(failure: Failure(error)) }
  }

  private static func run(_ order: ReadingOrder) throws -> Reading {
    guard let program = Environment.companion(named: name) else {
      throw Failure(
        .unavailable, tr("popcue-calendar is not installed. It comes in the package of that name, and needs libical."))
    }
    let files = try [OpenFile.inMemory(order.cbor), .inMemory()]
    try files[0].rewind()
    var launch = Launch([program])
    launch.streams = files.map(\.descriptor) + [-1]
    let ending = try withExtendedLifetime(files) { try launch.start().wait() }
    guard let reading = try? Reading(cbor: files[1].readAll(limit: .max, from: 0)) else {
      throw Failure(
        .unavailable,
        tr("popcue-calendar stopped with status \(ending.status), as it does at its limits of time and memory"))
    }
    return reading
  }
}
