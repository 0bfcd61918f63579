import PopcueClient
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel
import PopcueWire

/// A notification in full. Closing it answers nothing.
@MainActor final class NoticeWindow {
  let window: Window
  private let notice: Notice
  private let service: any ServiceAccess
  private let problem: Label

  /// `nil` if the showing with that serial has been answered in the meantime.
  static func load(_ key: Key, serial: Int?) throws -> NoticeWindow? {
    let link = try ServiceLink()
    let client = Client()
    guard let showing = try client.all(Interface.listDelivered, Query(app: key.app, id: key.id)).first,
      showing.serial == serial ?? showing.serial
    else {
      if serial != nil { return nil }
      throw Failure(.unknownID, "no delivered notification of \(key.app.quoted) has the id \(key.id.quoted)")
    }
    let app = try client.all(Interface.listApps, Query(app: key.app)).first
    let category = try client.all(Interface.listCategories, Query(app: key.app, id: showing.request.content.category))
    let time = DesktopClock().time
    let view = NoticeWindow(Notice(showing, category: category.first, app: app, time: time), time: time, service: link)
    link.onHistory = view.historyChanged
    return view
  }

  init(_ notice: Notice, time: LocalTime, service: any ServiceAccess) {
    self.notice = notice
    self.service = service
    let layout = Layout(PackageResources.notice_ui)
    let content = notice.content
    window = layout["window"]
    problem = layout["problem"]
    window.setTitle(content.headline)
    window.closeOn("Escape|<Control>w")
    let texts = [
      "app": notice.appName, "title": content.title, "subtitle": content.subtitle, "date": time.label(notice.date),
      "body": content.plainBody,
    ]
    for (id, text) in texts { (layout[id] as Label).text = text }
    (layout["icon"] as Icon).show(notice.icon)
    (layout["progress"] as ProgressBar).show(percent: content.progress)
    for view in content.attachments.flatMap(views) { (layout["content"] as Container).append(view) }
    addControls(replies: layout["replies"], buttons: layout["buttons"])?.focus()
  }

  func historyChanged(_ entry: HistoryEntry) {
    if notice.isEnded(by: entry) { window.destroy() }
  }

  /// Returns what should have the focus, which is never a destructive button.
  private func addControls(replies: Container, buttons: Container) -> Widget? {
    var focusable: [Widget] = []
    for choice in notice.choices where choice.takesText {
      let field = Field(placeholder: choice.action?.textPlaceholder.nonEmpty ?? choice.title)
      let send = { @MainActor [self] in answer(choice, text: field.text) }
      let button = Button(choice.action?.textButtonTitle.nonEmpty ?? choice.title, action: send)
      button.style(choice.isDestructive ? "destructive-action" : "suggested-action")
      field.onReturn(send)
      focusable.append(field)
      replies.append(Container.row([field, button]))
    }
    replies.isVisible = !focusable.isEmpty
    var plain = notice.choices.filter { !$0.takesText }.map { choice in
      let button = Button(choice.title) { [self] in answer(choice, text: nil) }
      if choice.isDestructive { button.style("destructive-action") } else { focusable.append(button) }
      return button
    }
    if notice.choices.isEmpty { plain = [Button("Close", action: window.destroy)] }
    for button in plain { buttons.append(button) }
    buttons.isVisible = !plain.isEmpty
    buttons.wrap(after: plain.count == 4 ? 2 : min(max(plain.count, 1), 3))
    return notice.choices.isEmpty ? plain.first : focusable.first
  }

  private func answer(_ choice: Notice.Choice, text: String?) {
    service.call(Interface.respond, notice.remoteAnswer(choice.answer, text: text)) { [self] result in
      if let failure = result.failure { problem.text = failure.sentence } else { window.destroy() }
    }
  }

  private func views(of attachment: Attachment) -> [Widget] {
    let name = attachment.path.lastPathPiece
    let open = Button("Open \(name)") { [self] in
      let launch = Launch(Launch.opener(of: attachment.path))
      if let failure = Failure.catching({ try launch.start().whenEnded() }) { problem.text = failure.sentence }
    }
    let preview: Media? =
      switch attachment.kind {
      case .image: .picture(at: attachment.path)
      case .audio, .video: .player(of: attachment.path, isVideo: attachment.kind == .video)
      case .other: nil
      }
    guard let preview else { return [open] }
    preview.name(name)
    open.style("flat")
    return [preview, open]
  }
}
