internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueSystem

/// Prepares requests with the real file vault, location service and wake timer.
struct MachinePreparer: RequestPreparer {
  let vault: FileVault
  let locator: Locator
  let wakeTimer: WakeTimer

  func requireSendableHints(in content: Content) throws {
    try content.requireSendableHints()
  }

  func checkLocationService(then done: @escaping (Failure?) -> Void) {
    locator.checkAvailability(then: done)
  }

  func checkWaking(then done: @escaping (Failure?) -> Void) {
    wakeTimer.findProblem { done($0.map(Failure.cannotWake)) }
  }

  func copyFiles(
    of request: Request, opened: [String: OpenFile], then done: @escaping (Result<Request, Failure>) -> Void
  ) {
    vault.copyFiles(of: [request], opened: opened) { result in done(result.map { $0[0] }) }
  }

  func removeCopies(of request: Request) {
    vault.remove(folders: [request.fileFolder].compactMap { $0 })
  }
}

extension Content {
  /// Checks each hint of the type `variant`. That is done here because only GLib can parse a variant's text.
  func requireSendableHints() throws {
    for hint in hints where hint.kind == .variant {
      try require(
        hint.busValue != nil, tr("hint \(hint.name.quoted): \(hint.text.quoted) is not a variant that D-Bus carries"))
    }
  }
}
