internal import PopcueBasics

/// How many requests an import adds to each app, so that it is refused before any is stored if one would be too full.
package struct Growth {
  var added: [Identifier: Int] = [:]
  /// What each app has already, as far as this turn has looked.
  var stored: [Identifier: Int] = [:]

  package init() {}

  package mutating func startTurn() {
    stored = [:]
  }
}
