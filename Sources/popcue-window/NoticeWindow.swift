import CPopcueGTK
import PopcueClient
import PopcueModel
import PopcueSystem
import PopcueTime
import PopcueWindowModel
import PopcueWire

/// A notification in full. Closing it answers nothing.
final class NoticeWindow: Screen {
  let window: Widget
  private let notice: Notice
  private let link: ServiceLink
  private let problem = Widget.label("").styled("fault")
  private var media: [OpaquePointer?] = []
  private(set) var isOpen = true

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
    var state = CenterState()
    state.apps = try client.all(Interface.listApps, Query(app: key.app))
    state.categories[Identifier(key.app)] = try client.all(Interface.listCategories, Query(app: key.app))
    let view = NoticeWindow(state.notice(showing), from: state.apps.first, link: link)
    link.changed = view.historyChanged
    return view
  }

  init(_ notice: Notice, from app: AppStatus?, link: ServiceLink) {
    self.notice = notice
    self.link = link
    let bar = Widget(gtk_header_bar_new())
    gtk_header_bar_set_title_widget(
      bar.opaque, Widget.label(app?.displayName ?? notice.key.app, lines: 1).styled("title").raw)
    window = .window(notice.content.headline, width: 460, titleBar: bar)

    let content = notice.content
    let body = Widget.label(content.plainBody)
    gtk_label_set_selectable(body.opaque, 1)
    let heading = Widget.column(
      spacing: 2,
      [
        .label(content.title).styled("headline"), .label(content.subtitle).styled("strong"),
        .label(Zone.local.brief(notice.date, now: SystemClock.now)).styled("dim-label", "small"),
      ])
    let top = Widget.row(
      spacing: 14, [.icon(content.icon.nonEmpty ?? app?.displayIcon ?? "", size: 48), heading.expanding()])
    let parts = [top, body, content.progress.map(Self.progressBar)] + content.attachments.map(view(of:))
    let (controls, first) = makeControls()
    window.setContent(
      .column(spacing: 0, [.scrolling(.column(spacing: 14, parts).padded(18, 20), tallest: 480), controls]))
    first?.focus()
    window.onKey { [self] key, _ in
      if key == GDK_KEY_Escape { close() }
      return key == GDK_KEY_Escape
    }
    window.on("close-request") { [self] in close() }
  }

  func historyChanged(_ entry: HistoryEntry) {
    if notice.isEnded(by: entry) { close() }
  }

  private func close() {
    guard isOpen else { return }
    isOpen = false
    window.destroy()
    for stream in media {
      gtk_media_file_clear(UnsafeMutablePointer(stream))
      g_object_unref(UnsafeMutableRawPointer(stream))
    }
  }

  /// Also returns what should have the focus, which is never a destructive button.
  private func makeControls() -> (Widget, first: Widget?) {
    var focusable: [Widget] = []
    let replies = notice.choices.filter(\.takesText).map { choice in
      let field = Widget.field(choice.action?.textPlaceholder.nonEmpty ?? choice.title)
      let send = { @MainActor [self] in answer(choice, text: field.text) }
      focusable.append(field.on("activate", send))
      let title = choice.action?.textButtonTitle.nonEmpty ?? choice.title
      return Widget.row([
        field, .button(title, action: send).styled(choice.isDestructive ? "destructive-action" : "suggested-action"),
      ])
    }
    let buttons = notice.choices.filter { !$0.takesText }.map { choice in
      let button = Widget.button(choice.title) { [self] in answer(choice, text: nil) }
      if choice.isDestructive { button.styled("destructive-action") } else { focusable.append(button) }
      return button
    }
    let perRow = buttons.count == 4 ? 2 : 3
    let rows = stride(from: 0, to: buttons.count, by: perRow).map {
      Widget.row(Array(buttons[$0...].prefix(perRow))).even()
    }
    let controls = Widget.column([problem] + replies + rows).padded(0, 20)
    gtk_widget_set_margin_bottom(controls.raw, 20)
    return (controls, focusable.first)
  }

  private func answer(_ choice: Notice.Choice, text: String?) {
    link.call(Interface.respond, notice.remoteAnswer(choice.answer, text: text)) { [self] result in
      guard case .failure(let failure) = result else { return close() }
      if isOpen { problem.show(failure.description) }
    }
  }

  private static func progressBar(_ percent: Int) -> Widget {
    let bar = Widget(gtk_progress_bar_new())
    gtk_progress_bar_set_fraction(bar.opaque, Double(percent) / 100)
    return bar.named("Progress")
  }

  private func view(of attachment: Attachment) -> Widget {
    let name = attachment.path.lastPathPiece
    let open = Widget.button("Open \(name)") { [self] in
      let launch = Launch(Launch.opener(of: attachment.path))
      if let failure = Failure.catching({ try launch.start().whenEnded() }) { problem.show(failure.description) }
    }
    guard let preview = preview(of: attachment) else { return open }
    return .column(spacing: 4, [preview.named(name), open.styled("flat")])
  }

  private func preview(of attachment: Attachment) -> Widget? {
    guard attachment.kind != .other else { return nil }
    guard attachment.kind != .image else {
      let picture = Widget(gtk_picture_new_for_filename(attachment.path))
      guard let image = gtk_picture_get_paintable(picture.opaque) else { return nil }
      gtk_widget_set_size_request(picture.raw, -1, min(220, gdk_paintable_get_intrinsic_height(image)))
      return picture
    }
    let stream = gtk_media_file_new_for_filename(attachment.path)
    media.append(OpaquePointer(stream))
    // GTK's media backend is a package of its own. Without it, the file can still be opened.
    guard gtk_media_stream_get_error(stream) == nil else { return nil }
    guard attachment.kind == .video else { return Widget(gtk_media_controls_new(stream)) }
    let video = Widget(gtk_video_new_for_media_stream(stream))
    gtk_widget_set_size_request(video.raw, -1, 220)
    // Older GTK draws a large play symbol that takes no clicks.
    let click = gtk_gesture_click_new()
    connect(UnsafeMutableRawPointer(click), "released") { _ in gtk_media_stream_play(stream) }
    gtk_widget_add_controller(video.raw, click)
    return video
  }
}
