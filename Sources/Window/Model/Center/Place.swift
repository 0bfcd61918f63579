internal import PopcueBasics
package import PopcueModel

/// Where in the centre somebody is looking.
package struct Place: Equatable, Sendable {
  package enum Page: String, CaseIterable, Sendable { case today, delivered, upcoming, history, settings }

  /// What stands in for a list with nothing in it.
  package struct Placeholder: Equatable, Sendable {
    package let icon: String
    package let title: String
    package let text: String
  }

  package var page: Page
  /// While there is one, its results cover the page.
  package var search: String = ""
  /// For history.
  package var onlyMissed: Bool = false
  package var reminder: Key?
  package var reminderTitle: String = ""

  package init(_ page: Page) {
    self.page = page
  }

  package var isSearch: Bool { !search.trimmed.isEmpty }

  package var placeholder: Placeholder {
    let (icon, title, text) =
      switch page {
      case _ where isSearch: ("edit-find", "No Results", "Nothing upcoming, delivered or in history has those words")
      case .today: ("alarm", "Nothing to Remember", "Type what and when in the field above, or start from one of these")
      case .delivered: ("preferences-system-notifications", "No Notifications", "They wait here until you answer them")
      case .upcoming, .settings: ("alarm", "Nothing Is Scheduled", "Type what and when in the field above")
      case .history where onlyMissed: ("object-select", "Nothing Was Missed", "")
      case .history: ("document-open-recent", "No History Yet", "What becomes of each reminder is kept for 90 days")
      }
    return Placeholder(icon: icon + "-symbolic", title: title, text: text)
  }
}
