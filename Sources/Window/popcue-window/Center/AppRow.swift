import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueWindowModel
import PopcueWire

/// One app's settings.
@MainActor final class AppRow {
  private static let switches: [String: WritableKeyPath<Settings, Bool?>] = [
    "sound": \.sound, "badge": \.badge, "critical": \.critical, "time-sensitive": \.timeSensitive,
    "lock-screen": \.lockScreen, "list": \.list, "push": \.push, "phone": \.phone,
  ]

  let id: AppID
  let widget: TitledRow
  private let layout = Layout(PackageResources.app_ui)
  private let preferences: Preferences
  private let allowed: Toggle
  private let icon: Icon
  private var updates: [(Settings) -> Void] = []

  init(_ id: AppID, preferences: Preferences) {
    self.id = id
    self.preferences = preferences
    widget = layout["row"]
    icon = layout["icon"]
    allowed = layout["allowed"]
    allowed.onChange { isOn in preferences.configure(id) { $0.authorization = isOn ? .authorized : .denied } }
    (layout["own"] as Button).onClick { preferences.configure(id) { $0.opensSettings = true } }
    for (name, setting) in Self.switches {
      let toggle: Toggle = layout[name]
      toggle.onChange(setter(of: setting))
      updates.append { toggle.isOn = $0[keyPath: setting] == true }
    }
    bind(
      layout["style"], to: \.style,
      [
        (tr("Automatic"), .automatic), (tr("Deliver Quietly"), .quiet), (tr("Temporary"), .temporary),
        (tr("Persistent"), .persistent),
      ])
    bind(
      layout["previews"], to: \.previews,
      [(tr("Always"), .always), (tr("When Unlocked"), .unlocked), (tr("Never"), .never)])
  }

  func show(_ status: AppStatus) {
    widget.show(title: status.displayName.nonEmpty ?? id.text)
    widget.show(subtitle: status.stateInWords)
    icon.show(
      status.displayIcon, or: id == Key.defaultApp ? popcueDesktopID : "application-x-executable-symbolic")
    (layout["own-row"] as Widget).isVisible = status.app.granted.contains(.settings)
    allowed.isOn = !status.isTurnedOff
    for update in updates { update(status.app.effectiveSettings) }
  }

  private func bind<T>(_ picker: Picker<T>, to setting: WritableKeyPath<Settings, T?>, _ choices: [(String, T)]) {
    picker.offer(choices, onChange: setter(of: setting))
    updates.append { $0[keyPath: setting].map(picker.select) }
  }

  private func setter<T>(of setting: WritableKeyPath<Settings, T?>) -> @MainActor (T) -> Void {
    { [preferences, id] value in preferences.configure(id) { $0.settings = .with { $0[keyPath: setting] = value } } }
  }
}
