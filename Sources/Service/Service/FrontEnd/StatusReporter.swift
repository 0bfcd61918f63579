internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem

/// Gathers the reply to the method `Status`.
struct StatusReporter {
  let host: Host
  let runner: TurnRunner
  let sessions: Sessions
  let machine: Machine
  let locator: Locator
  let wakeTimer: WakeTimer

  func report(to handler: @escaping (ServiceStatus) -> Void) {
    locator.checkAvailability { failure in
      wakeTimer.findProblem { wakeProblem in
        let report = { handler(status(hasLocation: failure == nil, wakeProblem: wakeProblem)) }
        if let server = sessions.current?.server { server.whenKnown(report) } else { report() }
      }
    }
  }

  private func status(hasLocation: Bool, wakeProblem: String?) -> ServiceStatus {
    var status = ServiceStatus()
    status.version = popcueVersion
    status.processID = ThisProcess.id
    status.executable = host.executable
    status.isHosted = host.isHosted
    status.isSupervised = ServiceUnit.holdsThisProcess
    status.startsAtLogin = LoginStart.current.isOn
    status.store = host.folder.store
    let failure = Failure.catching {
      try runner.read { store, scheduler in
        status.pendingCount = try store.pendingCount()
        status.setAsideCount = try store.setAsideCount()
        status.isLocked = scheduler.isLocked
        status.wantsWaking = try !store.soonestWaking(limit: 1).isEmpty
      }
    }
    status.storeProblem = (runner.problem ?? failure)?.description ?? ""
    status.abilities = ["windows": machine.hasWindows, "location": hasLocation, "wake": wakeProblem == nil]
    status.wakeProblem = wakeProblem ?? ""
    status.abilities["push"] = Transport.isInstalled
    status.abilities["calendars"] = CalendarProgram.isInstalled
    guard let traits = runner.scheduler?.server else { return status }
    status.server = traits.information
    status.buttonLimit = traits.buttonLimit == .max ? nil : traits.buttonLimit
    status.abilities["buttons"] = traits.buttonLimit > 0
    status.abilities["reply"] = traits.hasReplyField
    status.abilities["markup"] = traits.parsesMarkup
    status.abilities["action-icons"] = traits.drawsActionIcons
    status.abilities["sound"] = traits.playsSound || SoundPlayers.isAnyInstalled
    return status
  }
}
