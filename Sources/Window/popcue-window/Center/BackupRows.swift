import PopcueBasics
import PopcueGTK
import PopcueWindowModel

/// The rows of the Settings page that back up and restore.
@MainActor struct BackupRows {
  private let layout: Layout
  private let backups: Backups

  init(in layout: Layout, of window: Window, backups: Backups) {
    self.layout = layout
    self.backups = backups
    (layout["back-up"] as Button).onClick {
      DesktopFiles.chooseDestination(named: backups.suggestedName, over: window) { $0.map(backups.backUp) }
    }
    (layout["restore"] as Button).onClick {
      DesktopFiles.choose(.file(withExtension: nil), titled: tr("Choose a Backup"), over: window) { path in
        guard let path else { return }
        let text = tr(
          "The backup takes the place of all your reminders, history and settings. It can hold commands, so restore only your own."
        )
        Dialog(tr("Restore “\(path.lastPathPiece)”?"), text: text, cancel: tr("Cancel"), destructive: tr("Restore")) {
          backups.restore(from: path)
        }.present(over: window)
      }
    }
    (layout["go-back"] as Button).onClick { backups.replaced.map(backups.restore) }
  }

  func update() {
    let outcome: Label = layout["backup-outcome"]
    outcome.text = backups.isBusy ? tr("Working…") : backups.outcome
    outcome.style("error", if: backups.hasFailed)
    (layout["go-back-row"] as Widget).isVisible = backups.replaced != nil
  }
}
