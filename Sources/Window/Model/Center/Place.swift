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
  /// For Upcoming: the name of the only list to show.
  package var list: String?
  /// For history.
  package var onlyMissed: Bool = false
  package var reminder: Key?
  package var reminderTitle: String = ""

  package init(_ page: Page) {
    self.page = page
  }

  package var isSearch: Bool { !search.trimmed.isEmpty }

  /// What a screen reader calls the list of rows.
  package var title: String {
    switch page {
    case _ where isSearch: tr("Results")
    case .today: tr("Today")
    case .delivered: tr("Delivered")
    case .upcoming: tr("Upcoming")
    case .history: tr("History")
    case .settings: tr("Settings")
    }
  }

  package var placeholder: Placeholder {
    let (icon, title, text) =
      switch page {
      case _ where isSearch:
        ("edit-find", tr("No Results"), tr("Nothing upcoming, delivered or in history has those words"))
      case .today:
        ("alarm", tr("Nothing to Remember"), tr("Type what and when in the field above, or start from one of these"))
      case .delivered:
        ("preferences-system-notifications", tr("No Notifications"), tr("They wait here until you answer them"))
      case .upcoming where list != nil:
        ("view-list", tr("Nothing Is in This List"), tr("What you add above goes into it"))
      case .upcoming, .settings: ("alarm", tr("Nothing Is Scheduled"), tr("Type what and when in the field above"))
      case .history where onlyMissed: ("object-select", tr("Nothing Was Missed"), "")
      case .history:
        ("document-open-recent", tr("No History Yet"), tr("What becomes of each reminder is kept for 90 days"))
      }
    return Placeholder(icon: icon + "-symbolic", title: title, text: text)
  }
}
