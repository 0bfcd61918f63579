internal import PopcueBasics
internal import PopcueWire

/// Makes the calls that fill the pages, and knows when all of them have come back.
@MainActor final class Reader {
  var onProgress: () -> Void = {}
  /// Why a call failed, until all have come back from a later round without a failure.
  private(set) var failure: Failure?

  private let service: any ServiceAccess
  private var callsInFlight = 0
  private var hasRoundFailed = false

  init(service: any ServiceAccess) {
    self.service = service
  }

  var isIdle: Bool { callsInFlight == 0 }

  /// `keep` gets `nil` on a failure, and returns whether there is something new to show.
  func read<Input, Output>(_ method: Method<Input, Output>, _ input: Input, keep: @escaping (Output?) -> Bool) {
    callsInFlight += 1
    service.call(method, input) { [self] result in
      failure = result.failure ?? failure
      hasRoundFailed = hasRoundFailed || result.failure != nil
      let hasNews = keep(try? result.get())
      callsInFlight -= 1
      if isIdle {
        if !hasRoundFailed { failure = nil }
        hasRoundFailed = false
      }
      if hasNews || isIdle { onProgress() }
    }
  }
}
