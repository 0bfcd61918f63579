internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

/// `Add` and `AddAll`: preparing a request, and choosing the moment to answer.
struct Adding {
  let runner: TurnRunner
  let vault: FileVault
  let locator: Locator
  let queue: CallQueue
  let waiting: WaitingCalls

  func add(_ given: Request, call: Call<Receipt>) throws {
    var request = given
    request.fileFolder = nil
    try request.content.requireSendableHints()
    guard request.schedule.trigger.region != nil || !request.content.files.isEmpty else {
      return try commit(request, call: call)
    }
    try request.validate()
    queue.hold(call.caller)
    prepare(request, for: call) { result in
      if let failure = Failure.catching({ try commit(result.get(), call: call) }) {
        call.refuse(failure)
        vault.remove(folders: [try? result.get().fileFolder].compactMap { $0 })
      }
      queue.release(call.caller)
    }
  }

  func addAll(call: Call<Page<Refusal>>) throws {
    let limit = Limits.requestsAtOnce << 20
    var reader = CBORReader(try call.message.file(named: "requests", limit: limit).readAll(limit: limit, from: 0))
    var requests: [Request] = []
    while !reader.isAtEnd {
      try Limits.check(count: requests.count + 1, "requests in one call", atMost: Limits.requestsAtOnce)
      var request: Request = try reader.next()
      try require(request.isPlain, "only scheduled requests with no files and no region can be added together")
      try request.content.requireSendableHints()
      request.fileFolder = nil
      requests.append(request)
    }
    call.reply(try runner.turn(needsDisk: true) { try Self.add(requests, in: $0) }, syncedBy: runner)
  }

  private static func add(_ requests: [Request], in events: borrowing Events) throws -> Page<Refusal> {
    var page = Page<Refusal>()
    for (index, request) in requests.enumerated() {
      guard let failure = Failure.catching({ _ = try events.add(request) }) else { continue }
      if failure.code == .storage { throw failure }
      var refusal = Refusal()
      refusal.index = index
      refusal.failure = failure
      page.items.append(refusal)
    }
    return page
  }

  private func prepare(
    _ request: Request, for call: Call<Receipt>, then done: @escaping (Result<Request, Failure>) -> Void
  ) {
    func copy() {
      vault.copyFiles(of: [request], opened: call.message.files) { result in
        // On a full disk, an alert with the caller's own files is better than none. A sandbox's paths would name the host's.
        let mayNameOwnFiles = request.schedule.trigger.isImmediate && !call.isConfined
        if case .failure(let failure) = result, failure.code == .storage, mayNameOwnFiles {
          return done(.success(request))
        }
        done(result.map { $0[0] })
      }
    }
    guard request.schedule.trigger.region != nil else { return copy() }
    locator.checkAvailability { failure in
      if let failure { done(.failure(failure)) } else { copy() }
    }
  }

  private func commit(_ request: Request, call: Call<Receipt>) throws {
    let receipt = try runner.turn(
      needsDisk: !request.schedule.trigger.isImmediate, { try $0.add(request) },
      first: { receipt in
        // An app that is asked how to present a notification must not be kept waiting for that same notification.
        // But on a failing disk, that it is shown is the only good answer to be had.
        if receipt.status == .queued, !request.needsAuthorization || runner.problem != nil {
          waiting.awaitHandover(call, receipt: receipt)
        } else {
          call.reply(receipt.worded, syncedBy: runner)
        }
      })
    guard receipt.status == .queued, let cause = try? runner.scheduler?.delay(ofShowing: receipt.mark + 1) else {
      return
    }
    waiting.endHandover(serial: receipt.mark + 1, because: cause)
  }
}

extension Content {
  /// Only GLib can tell whether the text of a variant is one.
  func requireSendableHints() throws {
    for hint in hints where hint.kind == .variant {
      try require(
        hint.busValue != nil, "hint \(hint.name.quoted): \(hint.text.quoted) is not a variant that D-Bus carries")
    }
  }
}
