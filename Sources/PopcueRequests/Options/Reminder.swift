internal import PopcueModel
internal import PopcueTime

/// The title and the time in the operands of `add`, a line of a synced file, or the centre's field.
package struct Reminder {
  package let title: String
  package let spelling: String
  package let timing: Timing

  package init(_ operands: [String], beforeDashes: Int?, _ options: Options) throws {
    // With words before it, `--` starts the title. With none, it only ends the options.
    let count = beforeDashes.flatMap { $0 > 0 ? $0 : nil } ?? operands.count
    let line = operands.prefix(count).joined(separator: " ")
    guard let sentence = try Sentence(line) else {
      throw Failure(.invalid, "\(line.quoted) has no time in it. Add one, such as 'in 10m' or 'friday 5pm'.")
    }
    title = ([sentence.title] + operands.dropFirst(count)).filter { !$0.isEmpty }.joined(separator: " ")
    try require(!title.isEmpty, "\(line.quoted) is all time. Add a title.")
    if sentence.grammar != .rule, let option = [Option.until, .times].first(where: options.has) {
      throw Failure(
        .invalid, "\(option.spelling) goes with a time that repeats, and \(sentence.spelling.quoted) does not")
    }
    spelling = sentence.spelling
    timing = Timing(spelling, as: sentence.grammar)
  }
}
