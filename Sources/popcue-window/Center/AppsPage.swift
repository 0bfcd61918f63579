import CPopcueGTK
import PopcueModel
import PopcueWire

/// Each app's settings.
@MainActor final class AppsPage {
  let widget: Widget
  private let column = Widget.column([]).padded(14, 14)
  private let link: ServiceLink
  private var cards: [AppCard]?

  init(link: ServiceLink) {
    self.link = link
    widget = .scrolling(column)
  }

  /// Cards are kept where they can be, and with them the focus.
  func show(_ apps: [AppStatus]) {
    if cards?.map({ Identifier($0.id) }) != apps.map({ Identifier($0.app.id) }) {
      column.removeChildren()
      cards = apps.map { AppCard($0, link: link) }
      for card in cards ?? [] { column.append(card.widget) }
      if apps.isEmpty { column.append(.label("No app has sent anything yet", isCentered: true).styled("dim-label")) }
    }
    for (card, status) in zip(cards ?? [], apps) { card.show(status.app) }
  }
}

@MainActor private final class AppCard {
  private static let switches: [(title: String, setting: WritableKeyPath<Settings, Bool?>)] = [
    ("Play sounds", \.sound), ("Show a badge", \.badge), ("Allow critical alerts", \.critical),
    ("Keep time-sensitive popups up", \.timeSensitive), ("Show on the lock screen", \.lockScreen),
    ("Keep in this list", \.list),
  ]

  let id: String
  let widget = Widget.column([]).styled("panel")
  private let link: ServiceLink
  private var updaters: [(App) -> Void] = []
  private var isUpdating = false

  init(_ status: AppStatus, link: ServiceLink) {
    id = status.app.id
    self.link = link
    let quiet = check("Deliver Quietly", \.settings.style, is: .quiet) { change, isOn in
      change.settings = .with { $0.style = isOn ? .quiet : .automatic }
    }
    let off = check("Turn Off", \.isTurnedOff, is: true) { $0.authorization = $1 ? .denied : .authorized }
    let name = Widget.label(status.displayName, lines: 1).styled("strong").expanding()
    widget.append(.row([.icon(status.displayIcon, size: 24), name, quiet, off]))

    let switches = Self.switches.map { title, setting in
      check(title, (\App.effectiveSettings).appending(path: setting), is: true) { change, isOn in
        change.settings = .with { $0[keyPath: setting] = isOn }
      }
    }
    let own = Widget.button("App’s Own Settings…") { [self] in send { $0.opensSettings = true } }
    updaters.append { own.setVisible($0.granted.contains(.settings)) }
    let menus = Widget.column([
      menu("Popups", \.style, titles: ["Automatic", "None", "Temporary", "Persistent"]),
      menu("Previews", \.previews, titles: ["Always", "When unlocked", "Never"]), own,
    ])
    let more = Widget(gtk_expander_new("Settings"))
    gtk_expander_set_child(more.opaque, Widget.row([.column(spacing: 2, switches), menus]).even().padded(8, 0).raw)
    widget.append(more)
  }

  func show(_ app: App) {
    isUpdating = true
    defer { isUpdating = false }
    for update in updaters { update(app) }
  }

  private func check<T: Equatable>(
    _ title: String, _ path: KeyPath<App, T>, is value: T, apply: @escaping (inout AppChange, Bool) -> Void
  ) -> Widget {
    let check = Widget.check(title)
    updaters.append { check.isOn = $0[keyPath: path] == value }
    return check.on("toggled") { [self] in send { apply(&$0, check.isOn) } }
  }

  /// The titles are in the order of the setting's cases.
  private func menu<T: Choice>(_ title: String, _ setting: WritableKeyPath<Settings, T?>, titles: [String]) -> Widget {
    let model = gtk_string_list_new(nil)
    let cases = Array(T.allCases)
    for title in titles { gtk_string_list_append(model, title) }
    let menu = Widget(gtk_drop_down_new(model, nil)).named(title)
    updaters.append { app in
      gtk_drop_down_set_selected(
        menu.opaque, guint(cases.firstIndex { $0 == app.effectiveSettings[keyPath: setting] } ?? 0))
    }
    menu.on("notify::selected") { [self] in
      let choice = cases.dropFirst(Int(gtk_drop_down_get_selected(menu.opaque))).first
      send { $0.settings = .with { $0[keyPath: setting] = choice } }
    }
    return .row([.label(title, lines: 1).expanding(), menu])
  }

  private func send(_ fill: (inout AppChange) -> Void) {
    guard !isUpdating else { return }
    var change = AppChange.with { $0.app = id }
    fill(&change)
    link.call(Interface.configureApp, change)
  }
}

extension App {
  fileprivate var isTurnedOff: Bool { !admits(needingAuthorization: usesLibrary) }
}
