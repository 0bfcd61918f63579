internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueStore

extension Query {
  func sieves() throws -> [Sieve] {
    try Limits.check(search, "search", bytes: Limits.identifierBytes)
    return (onlyAwaitingAnswer ? [.awaitingAnswer] : []) + (search.isEmpty ? [] : [.text(SearchWords(search).occur)])
  }
}
