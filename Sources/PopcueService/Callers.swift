internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueWire

/// A call whose reply may come later.
struct Call<Output: Record> {
  let message: Message
  let bus: Connection

  func reply(_ output: Output) {
    bus.send(message.reply(output.busValue()))
  }

  func refuse(_ failure: Failure) {
    bus.send(message.reply(error: BusError(failure)))
  }

  /// Replies once the commits so far are durable.
  func reply(_ output: Output, after syncs: SyncQueue) {
    syncs.afterSync { failure in
      if let failure { refuse(failure) } else { reply(output) }
    }
  }
}

/// The calls that have not been answered yet, and who made them.
struct Callers {
  /// An `Add` that is answered once the server has the popup.
  struct Handover {
    let call: Call<Receipt>
    let receipt: Receipt
    let timer: EventLoop.Source
  }

  struct Wait {
    let call: Call<HistoryEntry>
    let key: Key
    let mark: Int
  }

  /// By the serial of the showing.
  var handovers: [Int: [Handover]] = [:]
  var withdrawals: [Int: (_ count: Int) -> Void] = [:]
  var waits: [Wait] = []
  var prompts: [(app: String, call: Call<App>)] = []
  /// Later calls of a sender whose `Add` is being prepared, so that its calls take effect in order.
  var heldBack: [String: [Message]] = [:]
  /// Those whose leaving the bus has been asked to report.
  var followed: Set<String> = []

  var awaitsWork: Bool { !handovers.isEmpty || !withdrawals.isEmpty || !heldBack.isEmpty }
}

extension Service {
  func follow(_ name: String) {
    guard callers.followed.insert(name).inserted else { return }
    bus.subscribeToOwner(of: name)
    bus.call(Endpoint.bus.call("NameHasOwner", .string(name))) { [unowned self] reply in
      if (try? reply.get().first?.bool) == false { callerLeft(name) }
    }
  }

  func callerLeft(_ name: String) {
    guard callers.followed.remove(name) != nil else { return }
    bus.subscribeToOwner(of: name, false)
    callers.waits.removeAll { $0.call.message.sender == name }
    callers.prompts.removeAll { $0.call.message.sender == name }
    feed { try $0.clientLeft(name) }
  }
}
