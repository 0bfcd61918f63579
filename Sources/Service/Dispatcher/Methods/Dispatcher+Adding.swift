internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

// The methods that store a request. The request's files are copied first, so that the change itself is one turn.
extension Dispatcher {
  func serveAdding() {
    let terms = SandboxTerms<Request, Receipt>.open { [unowned self] request, guest in
      try request.checkForSandbox(isGiven: guest.hasGiven)
      request.key.app = guest.app
      request.needsAuthorization = true
      try forgetLaunchCommand(of: guest)
    }
    serve(Interface.add, sandbox: terms) { [unowned self] in try add($0, call: $1) }
    serve(Interface.addAll, sandbox: .closed) { [unowned self] in try addAll(call: $1) }
    serve(Interface.edit, sandbox: .closed) { [unowned self] in try edit($0, call: $1) }
  }

  private func add(_ given: Request, call: Call<Receipt>) throws {
    var request = given
    request.fileFolder = nil
    try preparer.requireSendableHints(in: request.content)
    guard request.schedule.trigger.region != nil || !request.content.files.isEmpty || request.schedule.wakes else {
      return try store(request, call: call)
    }
    try request.validate()
    let finish = hold(call) { [unowned self] in try store($0, call: call) }
    let copyFiles = { [preparer, request] in
      preparer.copyFiles(of: request, opened: call.files) { result in
        // On a full disk, a popup that uses the caller's own files is better than none. That is not for a sandbox,
        // whose paths would name the host's files.
        let mayNameOwnFiles = request.schedule.trigger.isImmediate && !call.isSandboxed
        if case .failure(let failure) = result, failure.code == .storage, mayNameOwnFiles {
          return finish(.success(request))
        }
        finish(result)
      }
    }
    checkMachine(forRegion: request.schedule.trigger.region != nil, forWaking: request.schedule.wakes) { failure in
      if let failure { finish(.failure(failure)) } else { copyFiles() }
    }
  }

  /// Finds out whether the machine can do what a request needs of it. `done` gets `nil` if so.
  private func checkMachine(forRegion: Bool, forWaking: Bool, then done: @escaping (Failure?) -> Void) {
    guard forWaking else { return forRegion ? preparer.checkLocationService(then: done) : done(nil) }
    preparer.checkWaking { [unowned self] failure in
      if let failure { done(failure) } else { checkMachine(forRegion: forRegion, forWaking: false, then: done) }
    }
  }

  private func store(_ request: Request, call: Call<Receipt>) throws {
    let receipt = try runner.turn(
      needsDisk: !request.schedule.trigger.isImmediate, { try $0.add(request) },
      first: { receipt in
        // The reply waits for the popup, except for an app: the app may be asked how to present this very notification,
        // and must not be kept waiting for it. On a failing disk an app waits too, since the only good reply to be had
        // then is that the popup is shown.
        if receipt.status == .queued, let serial = receipt.serial, !request.needsAuthorization || runner.problem != nil
        {
          waiting.awaitSending(call, serial: serial, receipt: receipt)
        } else {
          call.replyOnceSynced(receipt.worded)
        }
      })
    guard receipt.status == .queued, let serial = receipt.serial,
      let cause = try? runner.read({ _, scheduler in try scheduler.delay(ofShowing: serial) })
    else { return }
    waiting.sendingEnded(serial: serial, because: cause)
  }

  private func addAll(call: Call<Page<Refusal>>) throws {
    let limit = Limits.requestsAtOnce << 20
    var reader = CBORReader(try call.file(named: "requests", limit: limit).readAll(limit: limit, from: 0))
    var requests: [Request] = []
    while !reader.isAtEnd {
      try Limits.check(count: requests.count + 1, tr("too many requests in one call"), atMost: Limits.requestsAtOnce)
      var request: Request = try reader.next()
      try require(
        request.isPlain, tr("only scheduled requests with no files, no region and no waking can be added together"))
      try preparer.requireSendableHints(in: request.content)
      request.fileFolder = nil
      requests.append(request)
    }
    call.replyOnceSynced(try runner.turn(needsDisk: true) { try Self.add(requests, in: $0) })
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

  private func edit(_ edit: RequestEdit, call: Call<Receipt>) throws {
    let old = try runner.turn(needsDisk: true) { try $0.request(edit.key) }
    let new = try edit.applied(to: old)
    try preparer.requireSendableHints(in: new.content)
    let store = { [runner] (copies: Request?) in
      call.replyOnceSynced(try runner.turn(needsDisk: true) { try $0.edit(edit, takingFilesOf: copies) })
    }
    let hasNewFiles = new.content.hasFiles(beyondThoseOf: old.content)
    let startsWaking = new.schedule.wakes && !old.schedule.wakes
    guard hasNewFiles || startsWaking else { return try store(nil) }
    let finish = hold(call) { try store(hasNewFiles ? $0 : nil) }
    checkMachine(forRegion: false, forWaking: startsWaking) { [preparer] failure in
      // A refusal removes the copies that the request names, so it must name none of the stored request's.
      guard failure == nil, hasNewFiles else { return finish(failure.map(Result.failure) ?? .success(Request())) }
      preparer.copyFiles(of: new, opened: call.files, then: finish)
    }
  }

  /// Holds back the caller's later calls while a request is prepared. Returns the function to call with the result.
  private func hold(_ call: Call<Receipt>, untilStoredBy store: @escaping (Request) throws -> Void) -> (
    Result<Request, Failure>
  ) -> Void {
    queue.hold(call.caller.id)
    return { [queue, preparer] result in
      if let failure = Failure.catching({ try store(result.get()) }) {
        call.refuse(failure)
        if case .success(let copied) = result { preparer.removeCopies(of: copied) }
      }
      queue.release(call.caller.id)
    }
  }
}
