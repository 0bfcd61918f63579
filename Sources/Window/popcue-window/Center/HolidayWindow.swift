import PopcueBasics
import PopcueGTK
import PopcueWindowModel

/// Plans a holiday, with what it will skip in view.
@MainActor final class HolidayWindow {
  let window: Window
  private let layout = Layout(PackageResources.holiday_ui)
  private let plan: HolidayPlan
  private let consequences: Container
  private lazy var firstDay = DayChooser(in: layout["first"], time: plan.time) { [self] day in
    change { $0.firstDay = day }
  }
  private lazy var lastDay = DayChooser(in: layout["last"], time: plan.time) { [self] day in change { $0.lastDay = day }
  }
  /// Why it was not saved, until something is changed.
  private var failure: Failure?

  init(_ plan: HolidayPlan) {
    self.plan = plan
    window = layout["window"]
    consequences = layout["consequences"]
    let lists: Picker<String?> = layout["list"]
    lists.offer([(tr("Everything"), nil)] + plan.lists.map { ($0, $0) }) { [self] list in change { $0.list = list } }
    lists.select(plan.list)
    lists.isVisible = !plan.lists.isEmpty
    (layout["cancel"] as Button).onClick(window.destroy)
    (layout["save"] as Button).onClick(save)
    window.closeOn("Escape|<Control>w")
    plan.onChange = { [self] in update() }
    window.onHide { plan.onChange = {} }
    update()
    firstDay.focus()
  }

  private func change(_ edit: (HolidayPlan) -> Void) {
    edit(plan)
    failure = nil
    update()
  }

  private func update() {
    firstDay.show(plan.firstDay)
    lastDay.show(plan.lastDay)
    (layout["problem"] as Label).text = failure?.sentence ?? plan.problem ?? ""
    (layout["save"] as Widget).isEnabled = plan.problem == nil
    consequences.removeAll()
    for look in plan.consequences { consequences.append(TitledRow(title: look.title, subtitle: look.detail)) }
  }

  private func save() {
    plan.save { [self] refusal in
      failure = refusal
      guard window.isOpen else { return }
      if refusal == nil { window.destroy() } else { update() }
    }
  }
}
