import PopcueModel
import PopcueSystem
import PopcueTime
import PopcueWindowModel
import PopcueWire

/// Delivered notifications, by app and thread.
@MainActor final class DeliveredPage {
  private let list = List<CenterState.DeliveredRow>(name: "Delivered notifications", whenEmpty: "No notifications")
  private let link: ServiceLink
  private var apps: [AppStatus] = []
  private var zone = Zone.local
  private var views: [Int: NoticeWindow] = [:]

  init(link: ServiceLink) {
    self.link = link
    list.makeRow = makeRow
    list.activated = { [self] in if case .notice(let notice) = $0 { open(notice) } }
  }

  var widget: Widget { list.widget }

  func show(_ state: CenterState) {
    apps = state.apps
    zone = .local
    list.show(state.deliveredRows)
  }

  func historyChanged(_ entry: HistoryEntry) {
    views[entry.serial]?.historyChanged(entry)
    views = views.filter { $1.isOpen }
  }

  private func open(_ notice: Notice) {
    if views[notice.serial]?.isOpen != true {
      views[notice.serial] = NoticeWindow(notice, from: apps.first(withID: notice.key.app), link: link)
    }
    views[notice.serial]?.window.present()
  }

  private func makeRow(_ row: CenterState.DeliveredRow) -> Widget {
    switch row {
    case .app(let id, let name, let count):
      let clear = Widget.button("Clear All") { [self] in
        link.call(
          Interface.cancel,
          .with {
            $0.app = id
            $0.isAll = true
            $0.includesPending = false
          })
      }
      let parts: [Widget?] = [
        .icon(apps.first(withID: id)?.displayIcon ?? "", size: 24), .label(name, lines: 1).styled("headline"),
        .label("\(count)", lines: 1).styled("dim-label").expanding(), clear.styled("flat"),
      ]
      return Widget.row(parts).padded(8, 16)
    case .thread(let name, let count):
      return Widget.label("\(name) · \(count)", lines: 1).styled("dim-label", "strong", "small").padded(4, 18)
    case .notice(let notice):
      return makeCard(notice)
    }
  }

  private func makeCard(_ notice: Notice) -> Widget {
    let content = notice.content
    let top = Widget.row([
      .label(content.headline, lines: 1).styled("strong").expanding(),
      .label(zone.brief(notice.date, now: SystemClock.now), lines: 1).styled("dim-label", "small"),
      .button(icon: "window-close-symbolic", name: "Clear") { [self] in
        link.call(Interface.respond, notice.remoteAnswer(Answer(.dismiss)))
      },
    ])
    // A click on the card opens the full view, which has the rest.
    let buttons = notice.choices.filter { $0.action != nil }.prefix(3).map { choice in
      Widget.button(choice.title + (choice.takesText ? "…" : "")) { [self] in
        if choice.takesText { open(notice) } else { link.call(Interface.respond, notice.remoteAnswer(choice.answer)) }
      }.styled(choice.isDestructive ? "destructive-action" : "")
    }
    let text = [content.subtitle, content.plainBody].filter { !$0.isEmpty && $0 != content.headline }.joined(
      separator: ": ")
    let parts = [top, .label(text, lines: 2), buttons.isEmpty ? nil : Widget.row(buttons).padded(4, 0)]
    return Widget.column(spacing: 2, parts).styled("panel").padded(3, 14)
  }
}
