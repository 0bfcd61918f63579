import CPopcueGTK
import PopcueModel
import PopcueWindowModel

/// The notification centre: what has been delivered, what is to come, and each app's settings.
final class CenterWindow: Screen {
  private static let pageNames = ["Delivered", "Upcoming", "Apps"]

  let window: Widget
  private let stack = Widget(gtk_stack_new())
  private let problem = Widget.label("").styled("fault").padded(8, 16)
  private let feed: CenterFeed
  private let delivered: DeliveredPage
  private let upcoming: UpcomingPage
  private let apps: AppsPage

  init() throws {
    let link = try ServiceLink()
    feed = CenterFeed(link: link)
    delivered = DeliveredPage(link: link)
    upcoming = UpcomingPage(link: link)
    apps = AppsPage(link: link)
    for (name, page) in zip(Self.pageNames, [delivered.widget, upcoming.widget, apps.widget]) {
      gtk_stack_add_titled(stack.opaque, page.raw, name, name)
    }
    let bar = Widget(gtk_header_bar_new())
    let switcher = Widget(gtk_stack_switcher_new())
    gtk_stack_switcher_set_stack(switcher.opaque, stack.opaque)
    gtk_header_bar_set_title_widget(bar.opaque, switcher.raw)
    window = .window("Notifications", width: 620, height: 680, titleBar: bar)
    window.setContent(.column(spacing: 0, [problem, stack]))

    link.failed = { [self] failure in
      problem.show(failure.description)
      onMainLoop(afterMilliseconds: 8000) { [self] in problem.show("") }
    }
    link.changed = { [self] entry in
      feed.noteChange(to: entry.key)
      delivered.historyChanged(entry)
    }
    feed.refreshed = refresh
    stack.on("notify::visible-child", refresh)
    window.onKey(pressed)
    // Its pages must not be drawn into once it has gone, so any full views go with it.
    window.on("close-request") { g_application_quit(g_application_get_default()) }
  }

  private func refresh() {
    let page = gtk_stack_get_visible_child_name(stack.opaque).map { String(cString: $0) }
    feed.followsPending = page == "Upcoming"
    switch page {
    case "Delivered": delivered.show(feed.state)
    case "Upcoming": upcoming.show(feed.state)
    default: apps.show(feed.state.apps)
    }
  }

  /// Control with 1, 2 or 3 chooses a page, with N starts a reminder, and with W closes the window.
  private func pressed(_ key: Int32, hasControl: Bool) -> Bool {
    guard hasControl else { return false }
    switch key {
    case GDK_KEY_1...GDK_KEY_3: gtk_stack_set_visible_child_name(stack.opaque, Self.pageNames[Int(key - GDK_KEY_1)])
    case GDK_KEY_n:
      gtk_stack_set_visible_child_name(stack.opaque, "Upcoming")
      upcoming.field.focus()
    case GDK_KEY_w, GDK_KEY_q: gtk_window_close(window.cast())
    default: return false
    }
    return true
  }
}
