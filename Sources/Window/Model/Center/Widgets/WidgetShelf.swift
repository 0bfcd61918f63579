internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// The widgets of the Today page: which there are, their order, and their rows.
@MainActor package final class WidgetShelf {
  private static let section = "widgets"

  var onChange: () -> Void = {}
  var isOnShow = true { didSet { if isOnShow != oldValue { follow() } } }

  private let extensions: ExtensionWatch
  private let actions: CenterActions
  private var widgets: [TodayWidget] = []
  /// The order that the user has just chosen, until the service has it.
  private var wanted: [ExtensionID]?
  private var isChoosing = false

  init(extensions: ExtensionWatch, actions: CenterActions) {
    self.extensions = extensions
    self.actions = actions
  }

  /// One is installed that is not on the page.
  package var hasSpare: Bool { !spare.isEmpty }

  /// Lists those, to be added.
  package func offerSpare() {
    isChoosing = true
    onChange()
  }

  /// Starts and stops extensions, as the service's list and the page require.
  func follow() {
    if wanted == storedOrder { wanted = nil }
    isChoosing = isChoosing && isOnShow
    let old = widgets
    widgets = (wanted ?? storedOrder).compactMap { extensions[$0] }.filter(\.isEnabled).map { status in
      let widget = old.first { $0.id == status.manifest.id } ?? make(status)
      widget.follow(status, isOnShow: isOnShow)
      return widget
    }
    for gone in old where !widgets.contains(where: { $0 === gone }) { gone.remove() }
  }

  /// On an empty page, the placeholder has the way to the first widget.
  func rows(onEmptyPage isEmpty: Bool) -> [Row] {
    let title = tr("Widgets")
    let shown = widgets.map { Row(look(of: $0), in: Self.section, as: "widget \($0.id)") }
    guard hasSpare, isChoosing || !shown.isEmpty || !isEmpty else {
      return Row.section(Self.section, titled: title, shown)
    }
    guard isChoosing else {
      let link = Row.link(RowAction(tr("Add a Widget…")) { [self] in offerSpare() }, in: Self.section)
      return Row.section(Self.section, titled: title, shown + [link])
    }
    let done = RowAction(tr("Done", context: "ends editing")) { [self] in
      isChoosing = false
      onChange()
    }
    let offers = spare.map { Row(look(offering: $0.manifest), in: Self.section, as: "offer \($0.manifest.id)") }
    return Row.section(Self.section, titled: title, shown)
      + Row.section("offers", titled: tr("Add a Widget"), offers, more: done)
  }

  private var installed: [ExtensionStatus] { (extensions.statuses ?? []).filter { $0.manifest.point == .widget } }

  /// A disabled one keeps its place.
  private var storedOrder: [ExtensionID] {
    installed.compactMap { status in status.position.map { ($0, status.manifest.id) } }.sorted(by: <).map(\.1)
  }

  private var spare: [ExtensionStatus] {
    installed.filter { status in status.isEnabled && !widgets.contains { $0.id == status.manifest.id } }
  }

  private func make(_ status: ExtensionStatus) -> TodayWidget {
    let widget = TodayWidget(status, service: actions.service)
    widget.onChange = { [unowned self] in onChange() }
    widget.onOpen = { [unowned self] in actions.display?.open($0) }
    return widget
  }

  private func look(offering manifest: Manifest) -> RowLook {
    var look = RowLook(title: manifest.name.oneLine, detail: manifest.fault ?? "", icon: manifest.icon)
    look.open = RowAction(tr("Add")) { [self] in arrange { $0.append(manifest.id) } }
    look.accessory = look.open
    return look
  }

  private func look(of widget: TodayWidget) -> RowLook {
    var look = RowLook(title: widget.host.manifest.name.oneLine, icon: widget.host.manifest.icon)
    look.card = widget.host
    if widget.isExpandable || widget.isExpanded {
      look.accessory = RowAction(widget.isExpanded ? tr("Show Less") : tr("Show More")) { [self] in
        toggleMode(of: widget)
      }
    }
    look.menu = { [self] in
      let remove = RowAction(tr("Remove")) { [self] in arrange { $0.removeAll { $0 == widget.id } } }
      let moves = [move(widget, by: -1, tr("Move Up")), move(widget, by: 1, tr("Move Down"))]
      return [moves.compactMap { $0 }, [RowAction(tr("Reload"), run: widget.reload)], [remove]]
    }
    return look
  }

  private func move(_ widget: TodayWidget, by step: Int, _ title: String) -> RowAction? {
    guard let index = widgets.firstIndex(where: { $0 === widget }), widgets.indices.contains(index + step) else {
      return nil
    }
    let pair = [widget.id, widgets[index + step].id]
    return RowAction(title) { [self] in
      arrange { ids in ids = ids.map { $0 == pair[0] ? pair[1] : $0 == pair[1] ? pair[0] : $0 } }
    }
  }

  private func toggleMode(of widget: TodayWidget) {
    widget.toggleMode()
    var change = ExtensionChange()
    change.id = widget.id
    change.isExpanded = widget.isExpanded
    actions.perform(Interface.configureExtension, change)
    onChange()
  }

  private func arrange(_ change: (inout [ExtensionID]) -> Void) {
    var ids = wanted ?? storedOrder
    change(&ids)
    wanted = ids
    follow()
    isChoosing = isChoosing && hasSpare
    onChange()
    actions.service.call(Interface.arrangeWidgets, .with { $0.ids = ids }) { [self, ids] result in
      if result.failure != nil, wanted == ids { wanted = nil }
      follow()
      actions.finished(with: result.failure)
    }
  }
}
