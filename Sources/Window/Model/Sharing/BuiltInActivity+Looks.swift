internal import PopcueBasics
internal import PopcueModel

extension BuiltInActivity {
  var title: String {
    switch self {
    case .copy: tr("Copy")
    case .mail: tr("Mail")
    case .openWith: tr("Open With…")
    case .saveAs: tr("Save As…")
    case .print: tr("Print…")
    case .remindMe: tr("Remind Me…")
    }
  }

  var icon: String {
    switch self {
    case .copy: "edit-copy-symbolic"
    case .mail: "mail-send-symbolic"
    case .openWith: "document-open-symbolic"
    case .saveAs: "document-save-as-symbolic"
    case .print: "printer-symbolic"
    case .remindMe: "alarm-symbolic"
    }
  }

  func accepts(_ items: [SharedItem]) -> Bool {
    let hasFolder = items.contains { $0.type == "inode/directory" }
    return switch self {
    case .copy, .openWith: true
    case .mail, .saveAs: !hasFolder
    case .print: items.allSatisfy(\.isDrawable) || (items.count == 1 && items[0].isPaged)
    case .remindMe: items.count <= Limits.attachments
    }
  }
}
