package import PopcueBasics

/// A stored set of buttons and display options that content refers to by id.
package struct Category: Record {
  package var id: CategoryID = ""
  package var actions: [Action] = []
  package var intents: [String] = []
  package var reportsDismissal: Bool = false
  package var allowsCarPlay: Bool = false
  package var allowsAnnouncement: Bool = false
  package var showsTitleWhenHidden: Bool = false
  package var showsSubtitleWhenHidden: Bool = false
  package var hiddenPlaceholder: String = ""
  package var summaryFormat: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("actions", &actions)
    field("intents", &intents)
    field("custom-dismiss", &reportsDismissal)
    field("carplay", &allowsCarPlay)
    field("announcement", &allowsAnnouncement)
    field("show-title", &showsTitleWhenHidden)
    field("show-subtitle", &showsSubtitleWhenHidden)
    field("placeholder", &hiddenPlaceholder)
    field("summary-format", &summaryFormat)
  }
}
