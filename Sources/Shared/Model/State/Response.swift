package import PopcueBasics

/// An answer as it is given to an app. It is stored until the app has handled it.
package struct Response: Record {
  package var serial: Int = 0
  /// `nil` for a response that concerns the app as a whole.
  package var request: Request?
  package var app: AppID = ""
  package var deliveryDate: Instant = .epoch
  package var date: Instant = .epoch
  package var answer: Answer = Answer()
  package var text: String?
  package var activationToken: String?
  package var isForeground: Bool = false
  package var tries: Int = 0
  package var hasLaunchedApp: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("serial", &serial)
    field("request", &request)
    field("app", &app)
    field.always("delivered", &deliveryDate)
    field.always("date", &date)
    answer.map(&field)
    field("text", &text)
    field("activation-token", &activationToken)
    field("foreground", &isForeground)
    field("tries", &tries)
    field("launched", &hasLaunchedApp)
  }
}
