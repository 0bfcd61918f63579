internal import PopcueModel

/// An order that is under way.
protocol Job: AnyObject {
  /// In uptime.
  var deadline: Span { get }
  func deadlinePassed()
}
