import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueTime
import PopcueWindowModel

/// Adds a reminder, or changes one.
@MainActor final class EditorWindow {
  let window: Window
  private let binder: FormBinder
  private let actions: CenterActions
  private let labels: PreviewLabels
  private let saveButton: Button
  private let saved: () -> Void
  private let soundPreview: SoundPreview
  private var isSaving = false
  /// Why it was not saved, until something is changed.
  private var failure: Failure?

  init(_ form: ReminderForm, actions: CenterActions, saved: @escaping () -> Void) {
    self.actions = actions
    self.saved = saved
    soundPreview = SoundPreview(for: actions)
    let layout = Layout(PackageResources.editor_ui)
    binder = FormBinder(form)
    window = layout["window"]
    labels = PreviewLabels(in: layout)
    saveButton = layout["save"]

    window.setTitle(form.isNew ? tr("New Reminder") : tr("Edit Reminder"))
    (layout["remarks"] as Label).text = form.remarks.joined(separator: "\n")
    (layout["when"] as Widget).isVisible = form.hasDate
    (layout["cycle"] as Widget).isVisible = form.isCycle
    bindTexts(in: layout)
    bindWhen(in: layout)
    bindAlerts(in: layout)
    bindSound(in: layout)
    bindReach(in: layout)
    binder.onChange = { [weak self] in
      self?.failure = nil
      self?.refresh()
    }
    window.onHide { [soundPreview] in soundPreview.play(nil) }
    refresh()

    labels.question.onAnswer = { [self] spelling in
      binder.change { $0.when.respell(spelling) }
      saveButton.focus()
    }
    saveButton.onClick(save)
    (layout["cancel"] as Button).onClick(window.destroy)
    window.onKeys("<Control>Return|<Control>s") { [self] in
      save()
      return true
    }
    window.closeOn("Escape|<Control>w")
    window.onCloseRequest(close)
    (layout["title"] as Field).focus()
  }

  private func bindTexts(in layout: Layout) {
    let texts: [String: FormBinder.Path<String>] = [
      "title": \.title, "link": \.link, "link-label": \.linkLabel, "clock": \.when.clock,
      "words": \.when.repeats.words, "done-label": \.doneLabel, "list": \.list, "steps": \.steps,
    ]
    for (id, path) in texts {
      let field: Field = layout[id]
      binder.bind(field, to: path)
      field.onReturn(save)
    }
    binder.bind(layout["notes"] as TextBuffer, to: \.notes)
    binder.show(layout["link-label"]) { !$0.link.trimmed.isEmpty }
  }

  private func bindWhen(in layout: Layout) {
    let time = actions.time
    binder.bind(dayIn: layout["date-row"], to: \.when.date, time: time)
    binder.bind(
      layout["frequency"], to: \.when.repeats.frequency, offering: RepeatPlan.Frequency.allCases.map { ($0.title, $0) })
    binder.bind(layout["interval"], to: \.when.repeats.interval)
    for weekday in DateStyle.current.week {
      let toggle = Toggle(DateStyle.current.shortName(weekday: weekday).filter { $0 != "." })
      (layout["weekdays"] as Container).append(toggle)
      binder.bind(toggle, to: \.when.repeats[weekday: weekday])
    }
    binder.bind(
      layout["end"], to: \.end.kind,
      offering: [(tr("Never"), .never), (tr("On a Day"), .onDate), (tr("After a Count"), .afterTimes)])
    binder.bind(dayIn: layout["end-date-row"], to: \.end.date, time: time)
    binder.bind(layout["after-done"], to: \.countsFromDone)
    binder.show(layout["after-done-row"], while: \.repeats)
    binder.bind(layout["end-times"], to: \.end.times)

    let dateRow: TitledRow = layout["date-row"]
    let intervalRow: TitledRow = layout["interval-row"]
    binder.follow { fields in
      dateRow.show(title: fields.repeats ? tr("From", context: "first day of a repeat") : tr("Date"))
      intervalRow.show(title: fields.when.repeats.period)
    }
    binder.show(layout["clock"]) { $0.when.repeats.frequency != .inWords }
    binder.show(intervalRow) { $0.when.repeats.frequency.hasInterval }
    binder.show(layout["weekdays-row"]) { $0.when.repeats.frequency == .weekly }
    binder.show(layout["words"]) { $0.when.repeats.frequency == .inWords }
    binder.show(layout["end"], while: \.repeats)
    binder.show(layout["end-date-row"]) { $0.repeats && $0.end.kind == .onDate }
    binder.show(layout["end-times-row"]) { $0.repeats && $0.end.kind == .afterTimes }
  }

  private func bindAlerts(in layout: Layout) {
    addLengths(tr("Early Warnings"), \.warnings, to: layout["alerts"]) { tr("\($0) before") }
    addLengths(tr("Snooze Buttons"), \.snoozes, to: layout["alerts"]) { $0 }
    addLengths(tr("Nagging", context: "a setting"), \.nag, to: layout["alerts"]) {
      tr("Again after \($0), until it is answered")
    }
    binder.bind(layout["done"], to: \.hasDone)

    binder.bind(
      layout["level"], to: \.level,
      offering: [
        (tr("Low"), .passive), (tr("Normal"), .active), (tr("Time-Sensitive"), .timeSensitive),
        (tr("Critical"), .critical),
      ])
  }

  private func bindSound(in layout: Layout) {
    let picker: Picker<Sound?> = layout["sound"]
    let play = { @MainActor [self] in
      picker.show(subtitle: "")
      soundPreview.play(binder.form.fields.soundToPreview(actions.ownSettings)) { picker.show(subtitle: $0.sentence) }
    }
    let choose = { @MainActor [binder] (sound: Sound?) in
      binder.change { $0.sound = sound }
      play()
    }
    picker.offer(binder.form.sounds, onChange: choose)
    binder.follow { [binder] fields in
      picker.show(binder.form.sounds)
      picker.select(fields.sound)
      (layout["play"] as Widget).isEnabled = fields.sound != nil
    }
    (layout["play"] as Button).onClick(play)
    (layout["sound-file"] as Button).onClick { [window] in
      DesktopFiles.choose(.sound, titled: tr("Choose a Sound"), over: window) { path in
        if let path { choose(.with { $0.file = path }) }
      }
    }
    binder.bind(layout["alarm"], to: \.isAlarm)
  }

  private func bindReach(in layout: Layout) {
    let (wake, wakeRow, phoneRow): (Toggle, TitledRow, TitledRow) = (
      layout["wake"], layout["wake-row"], layout["phone-row"]
    )
    binder.bind(layout["phone"], to: \.goesToPhone)
    binder.bind(wake, to: \.wakes)
    binder.show(wake) { !$0.isAlarm }
    actions.checkPhone { phoneRow.show(subtitle: $0) }
    actions.checkWaking { [binder] problem in
      wakeRow.show(subtitle: problem)
      wake.isEnabled = binder.form.fields.wakes
    }
  }

  private func addLengths(
    _ title: String, _ path: FormBinder.Path<ReminderFields.Lengths<some SpelledLength>>, to group: Container,
    summary: @escaping (String) -> String
  ) {
    let layout = Layout(PackageResources.lengths_ui)
    let row: TitledRow = layout["row"]
    row.show(title: title)
    binder.follow { row.show(subtitle: $0[keyPath: path].inWords.nonEmpty.map(summary) ?? tr("None")) }
    for span in binder.form.fields[keyPath: path].offered {
      let toggle = Toggle(span.inWords)
      (layout["choices"] as Container).append(toggle)
      binder.bind(toggle, to: path.appending(path: \.[span]))
    }
    binder.bind(layout["other"] as Field, to: path.appending(path: \.other))
    group.append(row)
  }

  func refresh() {
    let preview = binder.form.preview(at: actions.time)
    labels.show(failure.map(Preview.init) ?? preview, describing: saveButton)
    saveButton.isEnabled = preview.isAcceptable
  }

  /// It stays open until the service has the change, so a failure loses nothing.
  private func save() {
    guard !isSaving else { return }
    guard binder.form.preview(at: actions.time).question == nil else { return labels.question.focus() }
    isSaving = true
    actions.save(binder.form) { [self] failure in
      isSaving = false
      self.failure = failure
      guard failure == nil else { return refresh() }
      saved()
      window.destroy()
    }
  }

  private func close() {
    guard binder.form.isChanged else { return window.destroy() }
    Dialog(
      tr("Discard Changes?"), text: tr("They have not been saved."), cancel: tr("Keep Editing"),
      destructive: tr("Discard"),
      action: window.destroy
    ).present(over: window)
  }
}
