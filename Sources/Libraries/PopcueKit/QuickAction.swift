internal import PopcueApps
internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem

/// An item in the menu of the app's launcher icon, modelled on `UIApplicationShortcutItem`.
///
/// A static one is an action in the app's desktop entry:
///
/// ```ini
/// [Desktop Action new]
/// Name=New Note
/// Exec=popcue quick-action org.example.Notes new
/// ```
public struct QuickAction: Equatable, Sendable {
  /// Tells the app what to do. Several actions may share it.
  public var type: String
  /// Its label.
  public var title: String
  /// Follows the title in brackets, since launchers show one line.
  public var subtitle: String?
  /// A themed icon's name, a common SF Symbol's, or an image's absolute path.
  public var icon: String?
  /// Comes back with the action. It is kept as plain text in the desktop entry.
  public var userInfo: [String: String]

  /// Makes a dynamic action.
  public init(
    type: String, title: String, subtitle: String? = nil, icon: String? = nil, userInfo: [String: String] = [:]
  ) {
    self.type = type
    self.title = title
    self.subtitle = subtitle
    self.icon = icon
    self.userInfo = userInfo
  }
}

extension PopcueApp {
  /// An app that was started by a quick action may replace them before it hears which was chosen.
  private static let actionsAtLaunch = Locked<[DesktopEntry.Action]?>(nil)

  /// The actions that the app's desktop entry came with.
  public var staticQuickActions: [QuickAction] { entryActions.filter { !$0.isDynamic }.compactMap(QuickAction.init) }

  /// The actions that ``setQuickActions(_:)`` last set, in this run or an earlier one.
  public var quickActions: [QuickAction] { entryActions.filter(\.isDynamic).compactMap(QuickAction.init) }

  /// Replaces the dynamic actions, which follow the static ones in the launcher's menu.
  ///
  /// They are written to the user's own copy of the app's desktop entry, in which nothing else is changed. It throws if
  /// the app has no entry, or that copy cannot be written.
  public func setQuickActions(_ actions: [QuickAction]) throws {
    Self.actionsAtLaunch.withLock { $0 = $0 ?? entryActions }
    try LauncherMenu(
      app: Runtime.shared.appID, paths: testEntry().map { [$0] } ?? DesktopEntry.paths(of: Runtime.shared.appID)
    ).replaceDynamicActions(
      with: actions)
  }

  /// Sets what to call, on the main queue, when the user chooses a quick action. The app is started if need be.
  public func onQuickAction(_ handler: @escaping @MainActor (QuickAction) -> Void) {
    Runtime.shared.listen { listeners in
      listeners.quickAction = { [self] response in
        MainQueue.call { [self] in
          let finish = Runtime.shared.beginHandling(response)
          defer { finish() }
          let known = entryActions + (Self.actionsAtLaunch.withLock { $0 } ?? [])
          guard let action = known.first(where: { $0.argument == response.answer.id }).flatMap(QuickAction.init)
          else { return warn(tr("the desktop entry has no quick action \(response.answer.id.quoted)")) }
          handler(action)
        }
      }
    }
  }

  private var entryActions: [DesktopEntry.Action] {
    ((try? testEntry()).map(DesktopEntry.init(path:)) ?? DesktopEntry(app: Runtime.shared.appID))?.actions ?? []
  }

  /// Under test, an entry that starts empty takes the place of the app's own.
  private func testEntry() throws -> String? {
    guard let folder = Runtime.shared.testFolder?.path else { return nil }
    let path = folder + "/app.desktop"
    try Files.makeFolder(folder)
    if !Files.exists(path) { try Files.replace(path, with: Array("[Desktop Entry]\n".utf8), durably: false) }
    return path
  }
}

extension DesktopEntry.Action {
  /// What its command hands to the app, if it is a quick action.
  fileprivate var argument: String? {
    command.dropFirst().first == "quick-action" && command.count > 3 ? command.last : nil
  }
  fileprivate var isDynamic: Bool { id.hasPrefix(LauncherMenu.dynamicPrefix) }
}

extension QuickAction {
  fileprivate init?(_ action: DesktopEntry.Action) {
    guard let argument = action.argument else { return nil }
    let details = (try? Value(json: action.details.utf8)) ?? .null
    self.init(
      type: details["type"]?.text ?? argument, title: details["title"]?.text ?? action.name,
      subtitle: details["subtitle"]?.text, icon: details["icon"]?.text ?? action.icon.nonEmpty,
      userInfo: details["user-info"]?.fields?.compactMapValues(\.text) ?? [:])
  }

  /// All of it, as the JSON that its group in the entry keeps.
  var details: String {
    let fields = ["type": type, "title": title, "subtitle": subtitle, "icon": icon].compactMapValues { $0?.value }
    return fields.merging(["user-info": userInfo.value]) { $1 }.value.json
  }
}
