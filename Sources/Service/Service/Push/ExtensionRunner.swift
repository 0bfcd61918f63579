internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueExtensions
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem

/// Runs service extensions on showings that are `transforming`, a few at once and each on a thread of its own.
final class ExtensionRunner {
  private struct Job {
    let serial: Int
    let opening: Int
    let manifest: Manifest
  }

  /// The limit is for each extension, so that an extension that hangs holds up no other app.
  private static let mostAtOnce = 4
  /// A job that has less time than this left after waiting is not worth starting.
  private static let leastTime: Span = .seconds(2)

  private let runner: TurnRunner
  private let sessions: Sessions
  private let vault: FileVault
  private let loop: EventLoop
  /// The jobs that have yet to start, for each extension.
  private var waiting: [ExtensionID: ArraySlice<Job>] = [:]
  private var running: [ExtensionID: Int] = [:]

  init(runner: TurnRunner, sessions: Sessions, vault: FileVault, loop: EventLoop) {
    self.runner = runner
    self.sessions = sessions
    self.vault = vault
    self.loop = loop
    startThread { WorkFolder.removeAbandoned(in: DataFolder()) }
  }

  func transform(serial: Int, with manifest: Manifest) {
    waiting[manifest.id, default: []].append(Job(serial: serial, opening: runner.opening, manifest: manifest))
    startNext(of: manifest.id)
  }

  private func startNext(of id: ExtensionID) {
    while running[id, default: 0] < Self.mostAtOnce, let job = waiting[id]?.popFirst() { start(job) }
    if waiting[id]?.isEmpty == true { waiting[id] = nil }
  }

  /// Runs a job, unless it is out of date or too late. A skipped job's showing goes on unchanged at its deadline.
  private func start(_ job: Job) {
    guard job.opening == runner.opening,
      let showing = try? runner.read({ _, scheduler in try scheduler.showing(serial: job.serial) }),
      case .transforming(let end) = showing.life.state,
      case let time = end - SystemClock.now - (Transformation.extensionTime - ServiceExchange.time),
      time >= Self.leastTime
    else { return }
    running[job.manifest.id, default: 0] += 1
    var environment = Launcher.inheritedVariables
    environment["DBUS_SESSION_BUS_ADDRESS"] = sessions.current?.bus.address
    let answered = loop.callback { [unowned self] (result: Result<ServiceExchange.Answer, Cause>, remarks: Remarks) in
      conclude(job, with: result, remarks: remarks)
    }
    let ended = loop.callback { [unowned self] in
      running[job.manifest.id, default: 1] -= 1
      startNext(of: job.manifest.id)
    }
    startThread { [environment, deadline = SystemClock.uptime + time] in
      var remarks = Remarks()
      do throws(Cause) {
        let process = try ExtensionProcess(job.manifest, environment: environment)
        let answer = try ServiceExchange.run(showing.request, through: process, until: deadline, remarks: &remarks)
        answered((.success(answer), remarks))
        process.finish()
      } catch {
        answered((.failure(error.adding(remarks)), remarks))
      }
      ended(())
    }
  }

  /// Copies the files of the extension's new content, and then tells the scheduler how the run went.
  private func conclude(_ job: Job, with result: Result<ServiceExchange.Answer, Cause>, remarks: Remarks) {
    var transformation = Transformation()
    var files: [String: OpenFile] = [:]
    var failure = remarks.cause
    switch result {
    case .success(.drop):
      transformation.isDropped = true
    case .success(.content(let content, let opened)):
      transformation.content = content
      files = opened
    case .failure(let cause):
      transformation.faults = [cause.about(job.manifest.id.text)]
      failure = cause
    }
    vault.copyFiles(of: transformation, opened: files) { [runner, failure] copied in
      runner.feed(in: job.opening) { events in
        try events.extensionRan(job.manifest.id, failure: failure)
        try events.transformed(serial: job.serial, copied)
      }
    }
  }
}
