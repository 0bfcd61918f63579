/// What the centre asks of its window.
@MainActor package protocol CenterDisplay: AnyObject {
  /// Its place, its rows or its settings have changed.
  func update()
  func present(_ form: ReminderForm)
  func present(_ notice: Notice)
  func present(_ prompt: TimePrompt)
  /// A URL or a file, in the user's chosen app.
  func open(_ target: String)
  func tell(_ message: String)
  /// Offers to undo what the message says, in place of any earlier offer. `nil` only takes that away.
  func offerUndo(_ message: String?)
}
