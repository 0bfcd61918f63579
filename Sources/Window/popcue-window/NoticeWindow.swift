import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel
import PopcueWire

/// Draws a ``FullView``.
@MainActor final class NoticeWindow {
  /// A card that comes sooner than this is there when the window opens, which then does not jump.
  private static let patience: Span = .milliseconds(300)

  let window: Window
  let model: FullView
  private let layout = Layout(PackageResources.notice_ui)
  private let problem: Label
  private let replyBox: Container
  private let buttons: Container
  private let card: CardView?
  private var choices: [Notice.Button]?
  private var replies: [String: Field] = [:]
  /// By their answers' names, with the field for one that takes text.
  private var controls: [String: Widget] = [:]
  private var firstControl: Widget?
  private var open: (() -> Void)?
  private var hasFocusedCard = false

  /// `nil` if the showing with that serial has been answered in the meantime.
  static func load(_ key: Key, serial: Int?) throws -> NoticeWindow? {
    let link = try ServiceLink()
    let client = Client()
    guard let showing = try client.all(Interface.listDelivered, Query(app: key.app, id: key.id)).first,
      showing.serial == serial ?? showing.serial
    else {
      if serial != nil { return nil }
      throw Failure(.unknownID, tr("no delivered notification of \(key.app.quoted) has the id \(key.id.quoted)"))
    }
    let app = try client.all(Interface.listApps, Query(app: key.app)).first
    let category = try client.all(
      Interface.listCategories, Query(app: key.app, category: showing.request.content.category))
    let statuses = try client.all(Interface.listExtensions, Query(app: key.app))
    let clock = DesktopClock()
    let notice = Notice(showing, category: category.first, app: app, time: clock.time)
    let model = FullView(notice, extensions: statuses, service: link)
    link.onHistory = model.historyChanged
    if model.host != nil {
      let extensions = ExtensionWatch(service: link, known: statuses)
      extensions.onChange = { model.extensionsChanged(to: extensions.statuses ?? []) }
      link.onNews = extensions.reload
    }
    return NoticeWindow(model, clock: clock)
  }

  init(_ model: FullView, clock: DesktopClock) {
    self.model = model
    let time = clock.time
    let notice = model.notice
    let content = notice.content
    window = layout["window"]
    problem = layout["problem"]
    replyBox = layout["replies"]
    buttons = layout["buttons"]
    card = model.host.map(CardView.init)
    let texts = [
      "title": content.title, "subtitle": content.subtitle, "date": time.label(notice.date), "body": content.plainBody,
    ]
    for (id, text) in texts { (layout[id] as Label).text = text }
    (layout["icon"] as Icon).show(notice.icon)
    (layout["progress"] as ProgressBar).show(percent: content.progress)
    for view in content.attachments.flatMap(views) { (layout["default"] as Container).append(view) }
    (layout["card"] as Group).hold([card?.widget].compactMap { $0 })
    (layout["card"] as Group).isVisible = card != nil
    (layout["share"] as Button).onClick { [weak self] in self?.share() }
    addLaterTimes(clock: clock)
    window.closeOn("Escape|<Control>w")
    window.onCloseRequest(model.requestClose)
    model.onChange = { [weak self] in self?.update() }
    model.onClose = { [window] in window.destroy() }
    card?.onSettled = { [weak self] in self?.cardSettled() }
    update()
  }

  var isOpen: Bool { !model.isClosed }

  func present(over parent: Window? = nil) {
    guard card?.isSettled == false, !window.isOpen else { return window.present(over: parent) }
    window.keepProgramRunning()
    open = { [window] in window.present(over: parent) }
    MainLoop.run(after: Self.patience) { [self] in open.take()?() }
  }

  private func cardSettled() {
    update()
    window.fitHeight()
    if !hasFocusedCard, model.host?.look.card != nil {
      hasFocusedCard = true
      // Unless the user has moved on, or is typing a reply.
      if replies.isEmpty, firstControl?.hasFocus != false { card?.focusField() }
    }
    open.take()?()
  }

  private func update() {
    window.setTitle(model.notice.content.headline)
    (layout["app"] as Label).text = model.heading.oneLine
    (layout["default"] as Widget).isVisible = model.showsDefaultContent
    if !model.problem.isEmpty { problem.text = model.problem }
    (layout["busy"] as Widget).isVisible = model.isBusy
    guard model.choices != choices else { return }
    let takesFocus = choices == nil || (layout["controls"] as Widget).hasFocus
    let focused = controls.first(where: \.value.hasFocus)?.key
    choices = model.choices
    if takesFocus { window.clearFocus() }
    firstControl = addControls()
    if takesFocus, let control = focused.flatMap({ controls[$0] }) ?? firstControl {
      if let field = control as? Field { field.resumeTyping() } else { control.focus() }
    }
    window.fitHeight()
  }

  private func addLaterTimes(clock: DesktopClock) {
    (layout["later"] as Widget).isVisible = model.canSnooze
    guard model.canSnooze else { return }
    let times: Container = layout["later-times"]
    for later in model.laterTimes(at: clock.time) {
      let button = Button(later.title) { [model] in model.choose(later) }
      // A narrow window cuts the time off its label.
      button.showTooltip(later.title)
      times.append(button)
    }
    let another = Button(tr("Another Time…")) { [model, window] in
      Dialog.asking(model.snoozePrompt, clock: clock).present(over: window)
    }
    times.append(another)
  }

  /// Returns what should have the focus, which is never a destructive button.
  private func addControls() -> Widget? {
    let typed = replies.mapValues(\.text)
    replies = [:]
    controls = [:]
    replyBox.removeAll()
    buttons.removeAll()
    var focusable: [Widget] = []
    for choice in model.choices where choice.takesText {
      let field = Field(placeholder: choice.action?.textPlaceholder.nonEmpty ?? choice.title)
      field.text = typed[choice.answer.id] ?? ""
      let send = { @MainActor [model] in model.choose(choice, text: field.text) }
      let button = Button(choice.action?.textButtonTitle.nonEmpty ?? choice.title, action: send)
      button.style(choice.isDestructive ? "destructive-action" : "suggested-action")
      field.onReturn(send)
      focusable.append(field)
      replies[choice.answer.id] = field
      controls[choice.answer.name] = field
      replyBox.append(Container.row([field, button]))
    }
    model.onTaken = { [replies] in replies[$0]?.text = "" }
    replyBox.isVisible = !focusable.isEmpty
    var plain = model.choices.filter { !$0.takesText }.map { choice in
      let button = Button(choice.title) { [model] in model.choose(choice) }
      controls[choice.answer.name] = button
      if choice.isDestructive { button.style("destructive-action") } else { focusable.append(button) }
      return button
    }
    if model.choices.isEmpty { plain = [Button(tr("Close"), action: window.requestClose)] }
    for button in plain { buttons.append(button) }
    buttons.isVisible = !plain.isEmpty
    buttons.wrap(after: plain.count == 4 ? 2 : min(max(plain.count, 1), 3))
    return model.choices.isEmpty ? plain.first : focusable.first
  }

  /// The sheet is a process of its own, which may outlive the notification and its files.
  private func share() {
    let failure = Failure.catching {
      var order = model.shareOrder
      for (index, item) in order.items.enumerated() {
        order.items[index].path = try item.path.map { try Files.link($0, into: DataFolder().newScratchFolder()) }
      }
      _ = try ShareWindow(order)
    }
    problem.text = failure?.sentence ?? ""
  }

  private func views(of attachment: Attachment) -> [Widget] {
    let name = attachment.path.lastPathPiece
    let open = Button(tr("Open \(name)")) { [problem] in problem.text = Launch.open(attachment.path)?.sentence ?? "" }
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
