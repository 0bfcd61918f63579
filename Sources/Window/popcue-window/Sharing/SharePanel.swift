import PopcueBasics
import PopcueClient
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel

/// Draws a ``ShareSheet``, and carries its events to the program that asked for it.
@MainActor final class SharePanel {
  private let layout = Layout(PackageResources.share_ui)
  private let window: Window
  private let sheet: ShareSheet
  private let pictures = PictureLoader()
  private var card: CardView?
  private var picturePath: String?
  private var hasFocusedCard = false

  /// The order comes on `file`. Unless it is unattended, the sheet lives as long as that stream.
  convenience init(_ file: OpenFile) throws {
    let stream = RecordStream<ShareOrder>(file)
    let order = try stream.readFirst().required(tr("nothing to share came on standard input"))
    try self.init(order, report: stream.write)
    guard !order.isUnattended else { return }
    MainLoop.watch(stream.descriptor) { [sheet] in
      guard let orders = try? stream.read() else {
        sheet.cancel()
        return false
      }
      for order in orders { sheet.provide(order.items) }
      return true
    }
  }

  init(_ order: ShareOrder, report: @escaping (ShareOrder.Event) -> Void) throws {
    try order.validate()
    window = layout["window"]
    let link = try ServiceLink()
    let extensions = ExtensionWatch(service: link)
    link.onNews = extensions.reload
    sheet = ShareSheet(order, extensions: extensions, desktop: GTKDesktop(window: window), service: link)
    sheet.onChange = update
    sheet.onEvent = { [window] event in
      report(event)
      guard event.kind != .needsItems else { return }
      // After Copy the program stays, for as long as the clipboard needs it.
      link.stopFollowing()
      // Dialogs that are over it are still on their way out.
      MainLoop.run(window.destroy)
    }
    (layout["back"] as Button).onClick(sheet.goBack)
    window.onCloseRequest(sheet.cancel)
    window.closeOn("<Control>w")
    window.onKeys("Escape|<Alt>Left", isFirst: false) { [sheet] in
      if sheet.canGoBack { sheet.goBack() } else { sheet.cancel() }
      return true
    }
    update()
    // It opens with its choices in place, unless the service is slow.
    window.keepProgramRunning()
    MainLoop.run(after: .milliseconds(500)) { [window] in if !window.isOpen { window.present() } }
  }

  private func update() {
    (layout["heading"] as Label).text = sheet.title.oneLine
    (layout["back"] as Widget).isVisible = sheet.canGoBack
    (layout["name"] as Label).text = sheet.name
    (layout["detail"] as Label).text = sheet.detail
    (layout["problem"] as Label).text = sheet.problem
    showPicture()
    card = nil
    let page: Group = layout["page"]
    switch sheet.page {
    case .loading, .working: page.hold([.spinner()])
    case .choices(let shares, let actions): page.hold([shares, actions].filter { !$0.isEmpty }.map(list))
    case .apps(let apps): page.hold([list(of: apps)])
    case .question(let text, let answers): page.hold([Label(wrapping: text.breakable), list(of: answers)])
    case .card(let host): page.hold([view(of: host).widget])
    }
    if case .loading = sheet.page { return }
    page.focusFirstChild()
    window.fitHeight()
    if !window.isOpen { window.present() }
  }

  private func view(of host: CardHost) -> CardView {
    let view = CardView(host)
    hasFocusedCard = false
    view.onSettled = { [weak self, weak view] in
      guard let self, let view else { return }
      window.fitHeight()
      if !hasFocusedCard, !view.focusField() { view.widget.focusFirstChild() }
      hasFocusedCard = view.widget.hasFocus
    }
    card = view
    return view
  }

  private func list(of entries: [ShareSheet.Entry]) -> Widget {
    let buttons = entries.map { entry in
      let icon = Icon(size: entry.icon.hasSuffix("-symbolic") ? 16 : 24)
      icon.show(entry.icon, or: "application-x-executable")
      icon.style("entry-icon")
      // The page goes with the click, which GTK is still handling.
      let button = Button(holding: Group.row(spacing: 10, [icon, Label(cut: entry.title.oneLine)])) {
        MainLoop.run(entry.choose)
      }
      button.name(entry.title.oneLine)
      return button
    }
    let list = Group.column(spacing: 0, buttons)
    for name in ["card", "entries"] { list.style(name) }
    return list
  }

  private func showPicture() {
    let slot: Group = layout["picture"]
    guard sheet.picture == nil || sheet.picture != picturePath else { return }
    picturePath = sheet.picture
    let icon = Icon(size: 56)
    icon.show(sheet.icon, or: "text-x-generic")
    slot.hold([icon])
    guard let path = picturePath else { return }
    pictures.load(path, side: 240, for: self) { [self] result in
      guard path == picturePath, let pixels = try? result.get() else { return }
      let picture = Picture(pixels, height: 56, widest: 64)
      picture.name(path.lastPathPiece)
      slot.hold([picture])
    }
  }
}
