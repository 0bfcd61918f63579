package import PopcueBasics

/// What is stored about an extension: the user's choices, and how its last run went.
package struct ExtensionState: Record {
  package var id: ExtensionID = ""
  package var isEnabled: Bool = true
  package var lastFailure: Cause?
  /// A widget's place on the Today page, from 0. `nil` if the user has not added it.
  package var position: Int?
  package var isExpanded: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field.always("enabled", &isEnabled)
    field("last-failure", &lastFailure)
    field("position", &position)
    field("expanded", &isExpanded)
  }
}

/// An extension as it is listed for callers: its manifest and its stored state.
package struct ExtensionStatus: Record {
  package var manifest: Manifest = Manifest()
  package var isEnabled: Bool = true
  package var lastFailure: Cause?
  package var position: Int?
  package var isExpanded: Bool = false
  /// No card of the extension may be shown, because the screen is locked and its app's previews are hidden.
  package var isConcealed: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    manifest.map(&field)
    field.always("enabled", &isEnabled)
    field("last-failure", &lastFailure)
    field("position", &position)
    field("expanded", &isExpanded)
    field("concealed", &isConcealed)
  }
}

extension [ExtensionStatus] {
  /// The extension that draws the request's full view: the first enabled one that fits, preferring one that can run.
  package func content(for request: Request) -> ExtensionStatus? {
    let fitting = filter { $0.isEnabled && $0.manifest.draws(request) }
    return fitting.first { $0.manifest.fault == nil } ?? fitting.first
  }
}
