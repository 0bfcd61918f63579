import Foundation
import PopcueKit
import PopcueSystem

@MainActor enum KitProbe {
  static func run(_ scenario: String) async {
    do {
      switch scenario {
      case "set-actions":
        let titles = ThisProcess.arguments.dropFirst(2)
        let actions = titles.map { QuickAction(type: "open", title: $0, subtitle: "Recent", userInfo: ["name": $0]) }
        try PopcueApp.current.setQuickActions(actions)
        note("\(PopcueApp.current.quickActions == actions) \(PopcueApp.current.staticQuickActions.map(\.type))")
      case "take-actions":
        if PopcueApp.current.wasLaunchedForResponse, ThisProcess.arguments.count > 2 {
          try PopcueApp.current.setQuickActions([])
        }
        PopcueApp.current.onQuickAction { action in
          try? "\(action.type) \(action.userInfo)".write(toFile: "chosen", atomically: true, encoding: .utf8)
          // The service started this process, so no test can end it.
          if action.type == "open" { exit(0) }
        }
        return
      case "share":
        await ShareProbe.run()
      default:
        let alert = scenario == "sheet" ? sheet : signIn
        if scenario == "dismiss" { alert.textFields?[0].onChange = { [unowned alert] _ in alert.dismiss() } }
        let chosen = try await alert.present()
        note(([chosen?.title] + (alert.textFields ?? []).map(\.text)).map { $0 ?? "nothing" }.joined(separator: " "))
      }
      exit(0)
    } catch {
      note(error.localizedDescription)
      exit(1)
    }
  }

  private static var signIn: AlertController {
    let alert = AlertController(
      title: "Unlock the vault", message: "Enter your member number and password.", preferredStyle: .alert)
    let unlock = AlertAction(title: "Unlock") { _ in note("handler") }
    unlock.isEnabled = false
    alert.addAction(unlock)
    alert.addAction(AlertAction(title: "Cancel", style: .cancel))
    alert.preferredAction = unlock
    alert.addTextField {
      $0.placeholder = "Member number"
      $0.isNumeric = true
    }
    alert.addTextField { field in
      field.placeholder = "Password"
      field.isSecureTextEntry = true
      field.onChange = { unlock.isEnabled = $0.text?.count ?? 0 >= 6 }
    }
    return alert
  }

  private static var sheet: AlertController {
    let sheet = AlertController(
      title: "Close the draft?", message: "It has unsaved changes.", preferredStyle: .actionSheet)
    sheet.addAction(AlertAction(title: "Cancel", style: .cancel))
    sheet.addAction(AlertAction(title: "Save Draft"))
    sheet.addAction(AlertAction(title: "Delete Draft", style: .destructive))
    return sheet
  }
}
