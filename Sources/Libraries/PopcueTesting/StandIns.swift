internal import PopcueBasics
internal import PopcueDispatcher
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

// What a test has in place of the bus, the data folder and the network.

/// The only caller in a test. It is in no sandbox, and it never leaves.
struct AppUnderTest: Caller {
  let id: String = "app"

  func sandboxedApp() -> AppID? { nil }
  func watchForLeaving() {}
  func attach(as registration: ClientRegistration) {}
  func lendFiles(of requests: @autoclosure () -> [Request]) {}
  func hasLoan(of path: String) -> Bool { false }
  func claimPopups(then done: @escaping () -> Void) { done() }
  func whenLockIsKnown(_ body: @escaping () -> Void) { body() }
}

/// Copies files at once, into a folder that goes when the test ends.
struct ScratchPreparer: RequestPreparer {
  let folder: DataFolder

  func requireSendableHints(in content: Content) {}
  func checkLocationService(then done: @escaping (Failure?) -> Void) { done(nil) }
  func checkWaking(then done: @escaping (Failure?) -> Void) { done(nil) }
  func removeCopies(of request: Request) {}

  func copyFiles(
    of request: Request, opened: [String: OpenFile], then done: @escaping (Result<Request, Failure>) -> Void
  ) {
    var copied = request
    done(Result.of { try copied.content.copyFiles(opened, into: folder.newScratchFolder()) }.map { copied })
  }
}

extension Dispatcher {
  /// Declares the methods that the real service answers from the machine and the network.
  func serveWithoutMachine() {
    serve(Interface.status, sandbox: .closed) { _, call in
      call.reply(
        ServiceStatus.with {
          $0.startsAtLogin = true
          $0.server = ScriptedDesktop.server
          $0.abilities = ["buttons": true, "reply": true, "sound": true, "push": true, "location": true]
        })
    }
    var registration: Registration?
    serve(Interface.register, sandbox: .closed) { _, call in
      // The registration has the right form, and leads nowhere.
      let current =
        registration
        ?? .with {
          $0.endpoint = "https://push.invalid/up\(randomLetters(12))"
          $0.keys = ["p256dh": randomLetters(87), "auth": randomLetters(22)]
        }
      registration = current
      call.reply(current)
    }
    serve(Interface.listSubscriptions, sandbox: .closed) { _, call in
      call.reply(Page(all: registration == nil ? [] : [ChannelStatus.with { $0.isRegistration = true }]))
    }
    serve(Interface.unsubscribe, sandbox: .closed) { _, call in
      registration = nil
      call.reply(Tally())
    }
  }
}
