/// What a desktop says of whether a person can see a popup now.
package struct DesktopState: Equatable, Sendable {
  /// Do Not Disturb is on, or a full-screen app keeps popups from being drawn.
  package var hidesPopups: Bool
  /// Nobody has touched the keyboard or the pointer for most of a minute.
  package var isAway: Bool
  /// A program has asked for the screen to stay on, as a slide show does when it starts.
  package var isKeptAwake: Bool

  package init(hidesPopups: Bool = false, isAway: Bool = false, isKeptAwake: Bool = false) {
    self.hidesPopups = hidesPopups
    self.isAway = isAway
    self.isKeptAwake = isKeptAwake
  }
}
