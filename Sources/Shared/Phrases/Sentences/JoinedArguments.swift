internal import PopcueBasics
internal import PopcueModel

/// A time, and the arguments after it that are more of it, as when its quotes were left out: `at 3pm tomorrow Dentist`.
package struct JoinedArguments: Sendable {
  /// No time is spelled in more arguments, nor with a longer one.
  private static let mostArguments = 40
  private static let longestArgument = 200

  package let spelling: String
  /// How many of the following arguments it took.
  package let count: Int
  /// Set if the first argument that it left looks like part of the time.
  package private(set) var warning: String?

  /// Takes from the first `joinable` of `following`. At least one is left, and where it can, at most `mostText`.
  package init(_ first: String, following: [String], joinable: Int, mostText: Int, grammar: Grammar) throws {
    let candidates = following.prefix(min(joinable, Self.mostArguments)).prefix {
      $0.utf8.count <= Self.longestArgument && first.utf8.count <= Limits.phraseBytes && !$0.trimmed.isEmpty
    }
    let spellings = (0...candidates.count).map { ([first] + candidates.prefix($0)).joined(separator: " ") }
    let gists = spellings.map { spelling in
      Result { candidates.isEmpty ? nil : try grammar.gist(of: grammar.tokens(typed: spelling)) }
    }
    let usable = gists.indices.prefix(following.count)
    guard let longest = usable.last(where: { (try? gists[$0].get()) != nil }) else {
      let isAllTime = !candidates.isEmpty && (try? gists[candidates.count].get()) != nil
      try require(!isAllTime, tr("\(spellings[candidates.count].quoted) is all time. Add a title."))
      // The error to show is that of the longest run which was plainly meant as a time.
      count = usable.last { Self.refusal(gists[$0])?.concernsTime == true } ?? 0
      spelling = spellings[count]
      return
    }
    let gist = try gists[longest].get()
    count =
      (0..<longest).first { count in
        (try? gists[count].get()) == gist && following.count - count <= mostText
          && !candidates[count..<longest].contains(where: Self.isPlainlyTime)
      } ?? longest
    spelling = spellings[count]
    guard count < candidates.count else { return }
    try review(candidates[count], whole: spellings[count + 1], gists[count + 1], differsFrom: gist)
  }

  /// The title would have been joined, had there been another title or no fault in the whole.
  private mutating func review(
    _ title: String, whole: String, _ result: Result<Grammar.Gist?, any Error>, differsFrom gist: Grammar.Gist?
  ) throws {
    if let refusal = Self.refusal(result) {
      if refusal.concernsTime {
        warning = tr("\(title.quoted) is the title, since in \(whole.quoted), \(refusal.reason).")
      }
      return
    }
    guard let longer = try? result.get() else { return }
    try require(
      !Self.isPlainlyTime(title),
      tr("\(title.quoted) looks like part of the time. Add a title after it, or put '--' before it if it is the title.")
    )
    if longer != gist {
      warning = tr("\(title.quoted) is the title. If you meant it as part of the time, add a title after it.")
    }
  }

  private static func refusal(_ result: Result<Grammar.Gist?, any Error>) -> Refusal? {
    if case .failure(let error) = result { error as? Refusal } else { nil }
  }

  /// `pm`, `min`, `9:00` and `10m` are no titles. `15th`, `1/15` and `Today` may be.
  private static func isPlainlyTime(_ argument: String) -> Bool {
    let tokens = Tokenizer.tokens(in: argument)
    if tokens.count == 1 {
      return [.am, .pm, .noon, .oclock, .sharp].contains(tokens[0].keyword) || tokens[0].unit ?? .day <= .hour
    }
    return tokens.contains { $0.digits != nil }
      && tokens.contains { $0.digits == nil && ![.slash, .dot].contains($0.keyword) }
  }
}
