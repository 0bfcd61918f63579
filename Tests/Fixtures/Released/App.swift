// Frozen: this is how programs use `PopcueApp` and PopcueKit of release 1.0.0.
import PopcueKit

func describeApp() {
  let app: PopcueApp = .current
  app.id = "org.example.Tea" + app.id
  app.name = app.name?.uppercased()
  app.icon = app.icon?.lowercased()
  app.launchCommand += ["--again"]
  app.isInForeground = app.isInForeground.map { !$0 }
  let _: Bool = app.wasLaunchedForResponse
  let _: Bool = app.wasLaunchedInBackground
  app.serveMainQueueFromGLib()
}

@MainActor final class Window {
  var last: String?

  func offerActions() throws {
    var action = QuickAction(type: "open", title: "Open", subtitle: "Recent", icon: "folder", userInfo: ["a": "b"])
    action.userInfo = [action.type: action.title]
    let app = PopcueApp.current
    try app.setQuickActions([action, QuickAction(type: "new", title: "New")] + app.quickActions)
    let _: [QuickAction] = app.staticQuickActions
    app.onQuickAction { self.last = $0.subtitle ?? $0.icon }
  }

  func ask() async throws {
    let alert = AlertController(title: "Title", message: nil, preferredStyle: .alert)
    let action = AlertAction(title: "OK", style: .destructive) { self.last = $0.title }
    alert.addAction(action)
    alert.preferredAction = alert.actions.first
    alert.addTextField { field in
      field.placeholder = self.last
      field.isSecureTextEntry = field.isNumeric
      field.onChange = { action.isEnabled = $0.text != nil }
    }
    alert.present { self.last = try? $0.get()?.title }
    let _: AlertAction? = try await alert.present()
    alert.dismiss()
  }
}
