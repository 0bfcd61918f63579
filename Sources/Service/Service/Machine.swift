internal import PopcueApps
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueTime

/// Answers the scheduler's questions about this machine, and remembers the answers for a moment.
final class Machine: HostEnvironment {
  private static let cacheLifetime: Span = .seconds(2)

  private var zones: [String: Zone] = [:]
  private var entries: [AppID: DesktopEntry?] = [:]
  private var resources: [AppID: AppResources] = [:]
  private var readManifests: [String: (stamp: FileStamp?, manifest: Manifest)] = [:]
  private var programs: [String: String?] = [:]
  private var expiry: Span = .zero

  /// Whether a window has failed to open on this desktop, so that popups must not rely on windows.
  var windowsHaveFailed: Bool = false

  /// Whether a caller waits for a request's answer. It is set later, since the front end is made after this object.
  var hasWaiter: (Key) -> Bool = { _ in false }

  var windowProgram: String? { program(named: "popcue-window") }
  var hasCommand: Bool { program(named: "popcue") != nil }
  var hasWindows: Bool { !windowsHaveFailed && windowProgram != nil }

  func zone(named name: String) throws -> Zone {
    forgetIfStale()
    let zone = try zones[name] ?? Zone(named: name)
    zones[name] = zone
    return zone
  }

  func desktopEntry(of app: AppID) -> Identity? {
    entry(of: app)?.identity
  }

  func entry(of app: AppID) -> DesktopEntry? {
    forgetIfStale()
    let entry = entries[app] ?? DesktopEntry(app: app)
    entries[app] = .some(entry)
    return entry
  }

  /// The folders are listed each time, so that an extension counts as soon as it is installed. Every popup asks for the
  /// manifests, so a file is read again only if it or its program has changed.
  var manifests: [Manifest] {
    Manifest.installedPaths.map { path in
      let stamp = Files.stamp(of: path)
      if let known = readManifests[path], known.stamp == stamp, known.manifest.isRunnable { return known.manifest }
      let manifest = Manifest(path: path)
      readManifests[path] = (stamp, manifest)
      return manifest
    }
  }

  func translation(of key: String, for app: App) -> String? {
    withResources(of: app) { $0.translation(of: key) }
  }

  func soundFile(named name: String, for app: App) -> String? {
    withResources(of: app) { $0.soundFile(named: name) }
  }

  func hasThemedSound(named name: String) -> Bool { SoundTheme.file(for: name) != nil }
  func isAwaited(_ key: Key) -> Bool { hasWaiter(key) }

  private func program(named name: String) -> String? {
    forgetIfStale()
    let program = programs[name] ?? Environment.companion(named: name)
    programs[name] = .some(program)
    return program
  }

  private func withResources(of app: App, _ look: (inout AppResources) -> String?) -> String? {
    let entry = entry(of: app.id)
    return look(&resources[app.id, default: AppResources(of: app, entry: entry)])
  }

  private func forgetIfStale() {
    guard case let now = SystemClock.uptime, now > expiry else { return }
    zones = [:]
    entries = [:]
    resources = [:]
    readManifests = [:]
    programs = [:]
    expiry = now + Self.cacheLifetime
  }
}

extension Manifest {
  fileprivate var isRunnable: Bool { fault == nil && command.first.map(Files.isExecutable) == true }
}
