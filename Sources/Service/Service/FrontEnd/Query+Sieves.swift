internal import PopcueDesktop
internal import PopcueModel

extension Query {
  func sieves() throws -> [Sieve] {
    try Limits.check(search, "search", bytes: Limits.identifierBytes)
    return (onlyAwaitingAnswer ? [.awaitingAnswer] : []) + (search.isEmpty ? [] : [.text(SearchWords(search).occur)])
  }
}
