internal import PopcueBasics
internal import PopcueModel

/// The question of whether an app may send notifications.
enum PermissionPrompt {
  static let allowID: String = "allow"

  static func key(for app: AppID) -> Key {
    Key(app: Key.defaultApp, id: "authorize:\(app)")
  }

  static func request(for app: App, identity: Identity) -> Request {
    let kinds: KeyValuePairs<Permission, String> = [
      .alert: tr("popups"), .sound: tr("sounds"), .badge: tr("icon badges"), .critical: tr("critical alerts"),
    ]
    let asked = kinds.filter { app.asked.contains($0.key) && (app.authorization != .authorized || $0.key == .critical) }
    var request = Request()
    request.key = key(for: app.id)
    request.isQuestion = true
    request.content.title = tr("“\(identity.name)” would like to send you notifications")
    request.content.body = asked.isEmpty ? "" : tr("They may include \(asked.map(\.value).inWords).")
    request.content.icon = identity.icon
    request.actions = [Action(id: allowID, title: tr("Allow")), Action(id: "deny", title: tr("Don't Allow"))]
    return request
  }
}
