internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

// `Add`: preparing a request, and choosing the moment to answer.
extension Service {
  /// How long a caller is kept waiting to hear that its popup is up.
  private static let handoverPatience: Span = .milliseconds(1500)

  func add(_ request: Request, call: Call<Receipt>) throws {
    var request = request
    request.fileFolder = nil
    try request.content.requireSendableHints()
    guard request.schedule.trigger.region != nil || !request.content.files.isEmpty else {
      return try commit(request, call: call)
    }
    try request.validate()
    let sender = call.message.sender
    callers.heldBack[sender] = []
    prepare(request, files: call.message.files) { [unowned self] result in
      if let failure = Failure.catching({ try commit(result.get(), call: call) }) {
        call.refuse(failure)
        removeFolders([try? result.get().fileFolder].compactMap { $0 })
      }
      for message in callers.heldBack.removeValue(forKey: sender) ?? [] { answer(message) }
    }
  }

  func addAll(call: Call<Page<Refusal>>) throws {
    var reader = CBORReader(try call.message.contents(ofFile: "requests", limit: Limits.requestsAtOnce << 20))
    var requests: [Request] = []
    while !reader.isAtEnd {
      try Limits.check(count: requests.count + 1, "requests in one call", atMost: Limits.requestsAtOnce)
      var request = try Request(reader.next(), strict: false)
      try require(request.isPlain, "only scheduled requests with no files and no region can be added together")
      try request.content.requireSendableHints()
      request.fileFolder = nil
      requests.append(request)
    }
    let refusals = try turn { events in
      var refusals: [Refusal] = []
      for (index, request) in requests.enumerated() {
        guard let failure = Failure.catching({ _ = try events.add(request) }) else { continue }
        if failure.code == .storage { throw failure }
        refusals.append(.with { ($0.index, $0.failure) = (index, failure) })
      }
      return refusals
    }
    call.reply(.with { $0.items = refusals }, after: syncs)
  }

  /// The callers of a showing hear that it is shown, or why it is not.
  func endHandover(serial: Int, problem: String?) {
    guard let handovers = callers.handovers.removeValue(forKey: serial) else { return }
    for handover in handovers {
      var receipt = handover.receipt
      receipt.reason = problem ?? ""
      if problem == nil {
        receipt.status = .shown
        handover.call.reply(receipt)
      } else {
        handover.call.reply(receipt, after: syncs)
      }
    }
  }

  func endDelayedHandovers() {
    for (serial, handovers) in callers.handovers {
      if let key = handovers.first?.receipt.key, let reason = try? scheduler.delay(of: key) {
        endHandover(serial: serial, problem: reason.inWords)
      }
    }
  }

  private func prepare(
    _ request: Request, files: [String: OpenFile], then done: @escaping (Result<Request, Failure>) -> Void
  ) {
    func copy() {
      copyFiles(of: [request], opened: files) { done($0.map { $0[0] }) }
    }
    guard request.schedule.trigger.region != nil else { return copy() }
    locator.checkAvailability { failure in
      if let failure { done(.failure(failure)) } else { copy() }
    }
  }

  private func commit(_ request: Request, call: Call<Receipt>) throws {
    try turn(
      { try $0.add(request) },
      first: { receipt in
        // An app that is asked how to present a notification must not be kept waiting for that same notification.
        guard receipt.status == .queued, !request.needsAuthorization else {
          var receipt = receipt
          receipt.reason = receipt.cause?.inWords ?? ""
          return call.reply(receipt, after: syncs)
        }
        let serial = receipt.mark + 1
        let timer = loop.after(Self.handoverPatience) { [unowned self] in
          endHandover(serial: serial, problem: "the notification server has not answered yet")
        }
        callers.handovers[serial, default: []].append(Callers.Handover(call: call, receipt: receipt, timer: timer))
      })
    endDelayedHandovers()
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
