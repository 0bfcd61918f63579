internal import PopcueModel

/// How many requests an import adds to each app. If an app would be too full, the import is refused before anything is
/// stored.
package struct Growth {
  var added: [AppID: Int] = [:]
  /// How many pending requests each app has already, for the apps that this turn has looked up.
  var stored: [AppID: Int] = [:]

  package init() {}

  package mutating func startTurn() {
    stored = [:]
  }
}
