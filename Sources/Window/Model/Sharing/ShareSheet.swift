internal import PopcueBasics
internal import PopcueExtensions
package import PopcueModel

/// The share sheet, without its widgets: what is shared, what can be done with it, and how that ends.
@MainActor package final class ShareSheet {
  package enum Page {
    case loading
    case choices(shares: [Entry], actions: [Entry])
    case apps([Entry])
    /// What the user has to know before an activity goes on, and the ways on.
    case question(String, [Entry])
    case card(CardHost)
    /// A built-in, or the caller, is at work.
    case working
  }

  package struct Entry {
    package let title: String
    package let icon: String
    package let choose: @MainActor () -> Void
  }

  package var onChange: () -> Void = {}
  /// Any but `needsItems` is the last.
  package var onEvent: (ShareOrder.Event) -> Void = { _ in }
  package private(set) var page: Page = .loading
  package private(set) var problem: String = ""

  private let extensions: ExtensionWatch
  private let desktop: any ShareDesktop
  private let service: any ServiceAccess
  private var order: ShareOrder
  private var origin: String?
  private var activityTitle: String?
  private var isSaving = false
  private var isCancelledLate = false
  private var isFinished = false
  private var awaitingItems: (([SharedItem]) -> Void)?

  package init(_ order: ShareOrder, extensions: ExtensionWatch, desktop: any ShareDesktop, service: any ServiceAccess) {
    self.order = order
    self.extensions = extensions
    self.desktop = desktop
    self.service = service
    self.order.items = typed(order.items)
    extensions.onChange = { [weak self] in self?.extensionsChanged() }
    extensions.reload()
  }

  package var title: String { activityTitle ?? tr("Share") }
  package var canGoBack: Bool { activityTitle != nil }
  package var name: String { order.subject.oneLine.nonEmpty ?? order.items.name }
  package var picture: String? { order.items.first(where: \.isImage)?.path }

  package var icon: String {
    order.items[0].url != nil ? "web-browser" : order.items[0].type.pieces(separatedBy: "/")[0] + "-x-generic"
  }

  package var detail: String {
    let items = order.items
    let names = items.count > 1 || !order.subject.isEmpty ? items.prefix(5).map(\.name).joined(separator: ", ") : nil
    let kind = items[0].url != nil ? tr("Link") : items[0].text != nil ? tr("Text") : items[0].type
    return [origin, names ?? kind].dotted
  }

  /// The caller's answer to `needsItems`.
  package func provide(_ items: [SharedItem]) {
    guard let proceed = awaitingItems.take() else { return }
    if let failure = Failure.catching(ShareOrder(items: items).validate) {
      return showChoices(problem: failure.sentence)
    }
    proceed(typed(items))
  }

  package func goBack() { showChoices(problem: "") }

  /// A file that is being saved is seen through first, or half of it would be left.
  package func cancel() {
    isCancelledLate = isSaving
    guard !isSaving else { return }
    var event = ShareOrder.Event(.cancelled)
    if case .card(let host) = page { event.activity = host.manifest.id.text }
    finish(event)
  }

  private func typed(_ items: [SharedItem]) -> [SharedItem] {
    items.map { item in
      item.path.map { SharedItem(path: $0, type: item.type.nonEmpty ?? desktop.mediaType(ofFile: $0)) } ?? item
    }
  }

  private func extensionsChanged() {
    switch page {
    case .loading: showChoices(problem: extensions.failure.map { tr("Extensions cannot be listed: \($0)") } ?? "")
    case .card(let host): host.isConcealed = extensions[host.manifest.id]?.isConcealed ?? host.isConcealed
    case .choices, .apps, .question, .working: break
    }
  }

  private func show(_ new: Page, titled title: String?, problem: String = "") {
    guard !isFinished else { return }
    if case .card(let host) = page { host.stop() }
    page = new
    activityTitle = title
    self.problem = problem
    onChange()
  }

  private func showChoices(problem: String) {
    awaitingItems = nil
    let builtIns = BuiltInActivity.allCases.filter { $0.accepts(order.items) && !order.excluded.contains($0.rawValue) }
      .map { activity in
        Entry(title: activity.title, icon: activity.icon) { [self] in
          withItems(for: activity.rawValue) { [self] in perform(activity, on: $0) }
        }
      }
    let shares = entries(at: .share) + ownEntries(sharing: true)
    let actions = ownEntries(sharing: false) + entries(at: .action) + builtIns
    show(.choices(shares: shares, actions: actions), titled: nil, problem: problem)
  }

  private func ownEntries(sharing isShare: Bool) -> [Entry] {
    order.activities.enumerated().filter { $1.isShare == isShare && !order.excluded.contains($1.type) }
      .map { position, activity in
        var event = ShareOrder.Event(.handedOver, activity: activity.type)
        event.position = position
        return Entry(title: activity.title, icon: activity.icon) { [self, event] in finish(event) }
      }
  }

  private func entries(at point: Manifest.Point) -> [Entry] {
    (extensions.statuses ?? []).filter { $0.isEnabled && $0.manifest.fault == nil && $0.manifest.point == point }
      .filter { $0.manifest.accepts(order.items) && !order.excluded.contains($0.manifest.id.text) }
      .map { status in
        Entry(title: status.manifest.name, icon: status.manifest.icon) { [self] in
          withItems(for: status.manifest.id.text) { [self] in run(extensions[status.manifest.id] ?? status, on: $0) }
        }
      }
  }

  private func withItems(for activity: String, _ proceed: @escaping ([SharedItem]) -> Void) {
    guard order.hasPlaceholders else { return proceed(order.items) }
    awaitingItems = proceed
    show(.working, titled: nil)
    onEvent(ShareOrder.Event(.needsItems, activity: activity))
  }

  // MARK: Extensions

  private func run(_ status: ExtensionStatus, on items: [SharedItem]) {
    let host = CardHost(status, service: service)
    host.onMessage = { [weak self] in self?.heard($0, from: status.manifest) }
    host.onEnd = { [weak self, unowned host] in
      guard host.hasFailed else {
        return host.fail(Cause(.extensionLeft, detail: tr("no 'complete' or 'cancel' came")))
      }
      self?.showChoices(problem: host.look.fault)
    }
    show(.card(host), titled: status.manifest.name)
    host.ask(.items(items, subject: order.subject))
  }

  private func heard(_ message: CardMessage, from manifest: Manifest) {
    guard message.returned != nil || message.cancellation != nil else { return }
    var event = ShareOrder.Event(message.returned == nil ? .cancelled : .completed, activity: manifest.id.text)
    event.items = typed(message.returned ?? [])
    event.reason = message.cancellation ?? ""
    // With nobody to tell, the user goes on here.
    guard order.isUnattended, !event.items.isEmpty || event.kind == .cancelled else { return finish(event) }
    if !event.items.isEmpty {
      order.items = event.items
      order.subject = ""
      origin = tr("From \(manifest.name.inQuotes)", context: "an app")
    }
    showChoices(problem: event.reason.asSentence)
  }

  // MARK: Built-ins

  private func perform(_ activity: BuiltInActivity, on items: [SharedItem]) {
    let builtIns = BuiltIns(items: items, subject: order.subject, desktop: desktop, service: service)
    let done: ShareDesktop.Done = { [self] result in
      isSaving = false
      if isCancelledLate, let failure = result.failure {
        var event = ShareOrder.Event(.cancelled, activity: activity.rawValue)
        event.reason = failure.description
        return finish(event)
      }
      guard (try? result.get()) == true else { return showChoices(problem: result.failure?.sentence ?? "") }
      finish(ShareOrder.Event(.completed, activity: activity.rawValue))
    }
    if [.copy, .saveAs, .print].contains(activity) { show(.working, titled: nil) }
    switch activity {
    case .copy: desktop.copy(items, then: done)
    case .saveAs: builtIns.save(began: { [self] in isSaving = true }, then: done)
    case .print: desktop.print(items, titled: name, then: done)
    case .mail: mail(builtIns, then: done)
    case .remindMe:
      goBack()
      builtIns.remind(then: done)
    case .openWith:
      let apps = builtIns.openers.map { app in
        Entry(title: app.name, icon: app.icon) { done(Self.result { try builtIns.open(with: app) }) }
      }
      guard !apps.isEmpty else { return showChoices(problem: tr("No installed app opens \(items.name.inQuotes)")) }
      show(.apps(apps), titled: tr("Open With"))
    }
  }

  private func mail(_ builtIns: BuiltIns, then done: @escaping ShareDesktop.Done) {
    let draft: MailDraft
    do { draft = try builtIns.draft() } catch { return done(.failure(Failure(error))) }
    let open: @MainActor () -> Void = { done(Self.result { try builtIns.open(draft) }) }
    let files = draft.filesLeftOut
    guard !files.isEmpty else { return open() }
    let copyTitle = tr(files.count, one: "Copy the File and Write", other: "Copy the Files and Write")
    let copy = Entry(title: copyTitle, icon: BuiltInActivity.copy.icon) { [self] in
      show(.working, titled: nil)
      desktop.copy(files) { if case .success(true) = $0 { open() } else { done($0) } }
    }
    let skipTitle = tr(files.count, one: "Write Without the File", other: "Write Without the Files")
    let skip = Entry(title: skipTitle, icon: BuiltInActivity.mail.icon, choose: open)
    let app = draft.app.name.inQuotes
    let text = tr(
      files.count,
      one: "Popcue cannot attach files to a mail in \(app). You can copy the file, and paste it into the draft.",
      other: "Popcue cannot attach files to a mail in \(app). You can copy the files, and paste them into the draft.")
    show(.question(text, [copy, skip]), titled: BuiltInActivity.mail.title)
  }

  private static func result(of body: () throws -> Void) -> Result<Bool, Failure> {
    Failure.catching(body).map { .failure($0) } ?? .success(true)
  }

  private func finish(_ event: ShareOrder.Event) {
    guard !isFinished else { return }
    isFinished = true
    if case .card(let host) = page { host.stop() }
    onEvent(event)
  }
}
