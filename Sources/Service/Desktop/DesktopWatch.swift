internal import PopcueBasics
package import PopcueBus
package import PopcueModel

/// Follows a ``DesktopState`` for as long as a reminder has yet to be seen.
///
/// Changes to Do Not Disturb, and the person's return, are announced. The rest has to be polled, which is done only
/// while a banner may be in front of the person, or an app has the full screen.
package final class DesktopWatch {
  private static let pollingPeriod: Span = .seconds(1)
  /// How long a poll is put off while the one before it is under way.
  private static let retryTime: Span = .milliseconds(500)
  /// How long to wait after a settings file has ended Do Not Disturb. The server watches the same file, and hides
  /// popups until it has read the change.
  private static let rereadingTime: Span = .seconds(2)
  /// How long the person has to be idle to count as away. It is less than a banner's minute, so that a banner which
  /// came just after the person left does not count as seen.
  private static let awayTime: Span = .seconds(45)

  private let questions: DesktopQuestions
  private let loop: EventLoop
  private let changed: (DesktopState) -> Void
  private var traits: ServerTraits?
  /// Counts the calls of `follow`, so that a reply from an earlier round can be dropped.
  private var round = 0
  /// Counts the questions about Do Not Disturb, so that only the reply to the latest one counts.
  private var quietQuestions = 0
  private var isQuiet: Bool?
  private var isPolling = false
  private var reported: DesktopState?
  private var timer: EventLoop.Source?
  private var settingsWatcher: FileWatcher?
  private var rules: Set<String> = []

  package init(bus: Connection, launcher: Launcher, loop: EventLoop, changed: @escaping (DesktopState) -> Void) {
    questions = DesktopQuestions(bus: bus, launcher: launcher)
    self.loop = loop
    self.changed = changed
  }

  /// Asks once whether the desktop hides popups, for Do Not Disturb or for an app that has the full screen.
  package func hidesPopups(on traits: ServerTraits?, then handler: @escaping (Bool) -> Void) {
    questions.isQuiet(by: traits?.quietSwitch) { [questions] isQuiet in
      if isQuiet { handler(true) } else { questions.isFullScreen(by: traits?.fullScreenSource, then: handler) }
    }
  }

  /// Reports the state of the desktop that has these traits, and then each change. Passing `nil` stops the reports.
  package func follow(_ traits: ServerTraits?) {
    self.traits = traits
    round += 1
    isQuiet = nil
    isPolling = false
    reported = nil
    timer = nil
    settingsWatcher = nil
    guard let traits else { return }
    if let (member, filter) = traits.quietSwitch?.signal { subscribe("member='\(member)',\(filter)") }
    if let monitor = traits.idleMonitor { subscribe("member='WatchFired',sender='\(monitor)'") }
    if let files = traits.quietSwitch?.files, !files.isEmpty {
      settingsWatcher = try? FileWatcher(in: loop) { [unowned self] in askQuiet() }
      for path in files { settingsWatcher?.watch(path) }
    }
    askQuiet()
  }

  package func handle(_ signal: Message) {
    guard let traits else { return }
    if signal.member == traits.quietSwitch?.signal?.member { askQuiet() }
    if signal.member == "WatchFired" { poll(after: .zero) }
  }

  private func subscribe(_ rule: String) {
    if rules.insert(rule).inserted { questions.bus.subscribe(rule) }
  }

  private func askQuiet() {
    quietQuestions += 1
    questions.isQuiet(by: traits?.quietSwitch) { [weak self, round, quietQuestions] answer in
      guard let self, round == self.round, quietQuestions == self.quietQuestions else { return }
      let hasEndedInFile = isQuiet == true && !answer && settingsWatcher != nil
      isQuiet = answer
      poll(after: hasEndedInFile ? Self.rereadingTime : .zero)
    }
  }

  private func poll(after delay: Span) {
    timer = loop.after(delay) { [unowned self] in
      // Only one poll runs at a time, since the replies to two could arrive out of order.
      guard !isPolling else { return poll(after: Self.retryTime) }
      guard let traits else { return }
      isPolling = true
      questions.isFullScreen(by: traits.fullScreenSource) { [weak self, round] isFullScreen in
        self?.askPresence(on: traits) { state in
          if round == self?.round { self?.polled(state, isFullScreen: isFullScreen) }
        }
      }
    }
  }

  /// Finds out whether the person is away and, if so, has the idle monitor signal their return.
  private func askPresence(on traits: ServerTraits, then handler: @escaping (DesktopState) -> Void) {
    guard let name = traits.idleMonitor else { return handler(DesktopState()) }
    let monitor = Endpoint(name, "/" + name.pieces(separatedBy: ".").joined(separator: "/") + "/Core")
    let askIdleTime = { [questions] (then: @escaping (Bool) -> Void) in
      questions.ask(monitor.call("GetIdletime")) { (reply: [BusValue]) in
        then(reply.first?.integer ?? 0 >= Self.awayTime.clampedMilliseconds)
      }
    }
    let finish = { [questions] (isAway: Bool) in
      guard traits.banner == .waitsForPerson else { return handler(DesktopState(isAway: isAway)) }
      questions.isKeptAwake { handler(DesktopState(isAway: isAway, isKeptAwake: $0)) }
    }
    askIdleTime { [weak self] isAway in
      guard isAway, self?.reported?.isAway != true else { return finish(isAway) }
      self?.questions.bus.send(monitor.call("AddUserActiveWatch"))
      // The idle time is asked again, since the person may have come back before the watch was set.
      askIdleTime(finish)
    }
  }

  private func polled(_ presence: DesktopState, isFullScreen: Bool) {
    isPolling = false
    guard let isQuiet else { return }
    var state = presence
    state.hidesPopups = isQuiet || isFullScreen
    let mayChangeUnannounced = isFullScreen || (traits?.idleMonitor != nil && !state.isAway)
    if !isQuiet, mayChangeUnannounced { poll(after: Self.pollingPeriod) }
    guard state != reported else { return }
    reported = state
    changed(state)
  }
}
