internal import PopcueBasics
internal import PopcueModel

/// How many requests an import adds to each app, so that it is refused before any is stored if one would be too full.
package struct Growth {
  var added: [AppID: Int] = [:]
  /// What each app has already, as far as this turn has looked.
  var stored: [AppID: Int] = [:]

  package init() {}

  package mutating func startTurn() {
    stored = [:]
  }
}
