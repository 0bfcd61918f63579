internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// Does the built-in activities to some items.
@MainActor struct BuiltIns {
  let items: [SharedItem]
  let subject: String
  let desktop: any ShareDesktop
  let service: any ServiceAccess

  /// Those that can open every item.
  var openers: [DesktopApp] {
    let types = items.map { item in item.url.map { "x-scheme-handler/" + $0.pieces(separatedBy: ":")[0] } ?? item.type }
    let lists = Set(types).sorted().map(desktop.apps)
    return (lists.first ?? []).filter { app in lists.allSatisfy { $0.contains(app) } }
  }

  func open(with app: DesktopApp) throws {
    try desktop.launch(app, with: items.compactMap { try $0.address ?? SharedItem(path: $0.file()).address })
  }

  /// For the default mail app.
  func draft() throws -> MailDraft {
    let app = try desktop.apps(opening: "x-scheme-handler/mailto").first.required(tr("no mail app is installed"))
    return MailDraft(app: app, subject: subject.nonEmpty ?? (items.words.isEmpty ? items.name : ""), items: items)
  }

  func open(_ draft: MailDraft) throws {
    guard let command = draft.command else { return try desktop.launch(draft.app, with: [draft.link]) }
    try Launch(command).start().whenEnded()
  }

  /// Several go into a folder, where they replace nothing.
  func save(began: @escaping () -> Void, then done: @escaping ShareDesktop.Done) {
    desktop.chooseDestination(named: items.count == 1 ? items[0].fileName : nil) { [items, service] place in
      guard let place else { return done(.success(false)) }
      began()
      startThread {
        let failure = Failure.catching {
          for item in items {
            let destination = items.count == 1 ? place : Self.freePath(for: item.fileName, in: place)
            try Files.export(item.file(), to: destination)
          }
        }
        service.post { done(failure.map { .failure($0) } ?? .success(true)) }
      }
    }
  }

  /// `done` is not called if the user backs out.
  func remind(then done: @escaping ShareDesktop.Done) {
    let title = subject.nonEmpty ?? items.name.nonEmpty ?? tr("Reminder")
    desktop.present(
      TimePrompt(remindingOf: title) { end in
        var request = reminder(titled: title)
        request.schedule.trigger = .date(end.date(from: SystemClock.now))
        service.call(Interface.add, request) { done($0.map { _ in true }) }
      })
  }

  /// A file that Popcue would remove is attached, and any other is opened where it is.
  private func reminder(titled title: String) -> Request {
    var request = Request.newReminder
    request.content.title = title
    request.content.body = items.words == title ? "" : items.words
    request.content.attachments = items.filter(\.isPassing).map { item in
      .with {
        $0.path = item.content
        $0.declaredKind = .other
      }
    }
    let targets = items.filter { $0.text == nil && !$0.isPassing }
    for (index, item) in targets.enumerated() {
      let title = index == 0 ? "Open" : "Open " + item.name.shortened(toBytes: 30)
      request.actions.insertLink(to: item.content, titled: title, at: index)
    }
    return request
  }

  private nonisolated static func freePath(for name: String, in folder: String) -> String {
    let (stem, ending) = name.splitOnce(at: ".").map { ($0.head, "." + $0.tail) } ?? (name, "")
    let paths = (1...).lazy.map { "\(folder)/\($0 == 1 ? name : "\(stem) (\($0))\(ending)")" }
    return paths.first { !Files.exists($0) } ?? ""
  }
}
