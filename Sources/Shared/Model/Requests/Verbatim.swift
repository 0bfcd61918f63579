package import PopcueBasics

/// Content that was written for the server itself, as notify-send's is, and so is handed to the server unchanged.
package struct Verbatim: Record {
  package var appName: String = ""
  /// The icon is passed on as given. If it names a file, the file is not copied.
  package var icon: String = ""
  /// In milliseconds. 0 is never, and -1 leaves it to the server.
  package var timeout: Int = -1
  /// The sender waits for the activation token of the click, so the history entry has to carry it.
  package var wantsToken: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app-name", &appName)
    field("icon", &icon)
    field.always("timeout", &timeout)
    field("wants-token", &wantsToken)
  }

  func validate() throws {
    try Limits.check(exact: appName, tr("the app's name"), bytes: Limits.titleBytes)
    try Limits.check(exact: icon, tr("the icon's name"), bytes: Limits.titleBytes)
    try require(Int32(exactly: timeout) != nil, tr("the timeout is out of range"))
  }
}
