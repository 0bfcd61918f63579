// Frozen: a program of release 1.0.0 had to bring these itself, and they must not clash with Popcue's.
import Observation
import PopcueKit
import UserNotifications

extension String {
  struct LocalizationValue {}

  init(localized key: String, comment: StaticString? = nil) { self = key }
}

final class UIAlertController {}

@Observable final class Model {
  var title: String = String(localized: "Tea")
  var value: String.LocalizationValue = .init()
  var alert: UIAlertController = UIAlertController()
}
