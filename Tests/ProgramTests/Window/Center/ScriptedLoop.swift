import PopcueBasics
import PopcueBus
import PopcueExtensions
import PopcueSystem
import PopcueTestSupport
import PopcueWindowModel
import PopcueWire

/// Stands in for a window's main loop, which runs only when a test says so.
@MainActor final class ScriptedLoop: ServiceAccess {
  let setting: Conversation.Setting
  private(set) var calls: [String] = []
  /// Timers and models hold this loop and each other, and must not keep the sandbox's processes running.
  private unowned let box: Session
  private nonisolated let posted = Locked<[@MainActor () -> Void]>([])
  private var jobs: [() -> Void] = []
  private var timers: [(due: Span, body: () -> Void)] = []

  init(_ box: Session) {
    self.box = box
    setting = .init(environment: box.environment, data: box.data)
  }

  func run(within span: Span) {
    while true {
      for body in posted.withLock({ bodies in
        defer { bodies = [] }
        return bodies
      }) { body() }
      while !jobs.isEmpty { jobs.removeFirst()() }
      guard let index = timers.firstIndex(where: { $0.due <= span }) else { return }
      timers.remove(at: index).body()
    }
  }

  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, then done: @escaping @MainActor (Result<Output, Failure>) -> Void
  ) {
    jobs.append { [self] in
      calls.append(method.name)
      done(Result { try box.call(method, input) }.mapError { ($0 as? BusError)?.failure ?? Failure($0) })
    }
  }

  nonisolated func post(_ body: @escaping @MainActor () -> Void) { posted.withLock { $0.append(body) } }
  func after(_ delay: Span, _ body: @escaping @MainActor () -> Void) { timers.append((delay, body)) }
}
