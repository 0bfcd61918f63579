import Foundation
internal import PopcueBasics
internal import PopcueClient
internal import PopcueModel
internal import PopcueWire

/// The center's calls to the service. It moves their handlers to the completion queue.
final class Link: Sendable {
  private let queue = DispatchQueue(label: "org.popcue.completions")

  var appID: AppID { Runtime.shared.appID }

  private static let opening: Void = {
    if let session = try? Runtime.shared.session(finder: .forCenter) { renewListedDays(through: session) }
  }()

  /// Opened by the first call, so that an app can still choose its id after asking for the center.
  static var session: Result<any AppSession, Failure> {
    _ = opening
    return Result.of { try Runtime.shared.session() }
  }

  func call<Input, Output>(
    _ method: Method<Input, Output>, _ input: Input, waitsForUser: Bool = false,
    then handler: @escaping (Result<Output, Failure>) -> Void
  ) {
    let done = queued(handler)
    do { try Self.session.get().call(method, input, waitsForUser: waitsForUser, then: done) } catch {
      done(.failure(error))
    }
  }

  func call<Input, Output>(_ method: Method<Input, Output>, _ input: Input, waitsForUser: Bool = false) async throws
    -> Output
  {
    try await withCheckedThrowingContinuation { continuation in
      call(method, input, waitsForUser: waitsForUser) { continuation.resume(with: $0.mapError(\.asAppleError)) }
    }
  }

  /// For a method that Apple's API gives no handler.
  func order<Input, Output>(_ method: Method<Input, Output>, _ input: Input) {
    let done: Session.Completion<Output> = { if case .failure(let failure) = $0 { warn(failure.description) } }
    do { try Self.session.get().call(method, input, then: done) } catch { done(.failure(error)) }
  }

  /// Apple's getters cannot fail, so a failure is a warning and an empty list.
  func list<Item>(_ method: Method<Query, Page<Item>>, then handler: @escaping ([Item]) -> Void) {
    let done = queued { (result: Result<[Item], Failure>) in
      if case .failure(let failure) = result { warn(failure.description) }
      handler((try? result.get()) ?? [])
    }
    do { try Self.session.get().list(method, Query(app: appID), then: done) } catch { done(.failure(error)) }
  }

  func add(_ request: UNNotificationRequest, then handler: (((any Error)?) -> Void)?) {
    let report: @Sendable ((any Error)?) -> Void =
      handler.map(queued) ?? { @Sendable error in
        if let error { warn(tr("\(request.identifier.quoted) was not added: \(error.localizedDescription)")) }
      }
    do {
      try Self.session.get().add(request.record(app: appID), isFollowUp: false) { report($0?.asAppleError) }
    } catch {
      report((error as? Failure)?.asAppleError ?? error)
    }
  }

  /// With no identifiers, it is everything.
  func cancel(_ identifiers: [String]?, pending: Bool) {
    var selection = Selection.with {
      $0.app = appID
      $0.isAll = identifiers == nil
    }
    selection.includesPending = pending
    selection.includesDelivered = !pending
    var rest = (identifiers ?? []).filter { $0.utf8.count <= Limits.identifierBytes }[...]
    repeat {
      selection.ids = rest.prefix(Limits.requestsAtOnce).map { RequestID($0) }
      rest = rest.dropFirst(Limits.requestsAtOnce)
      order(Interface.cancel, selection)
    } while !rest.isEmpty
  }

  func afterHandlers(_ body: @escaping @Sendable () -> Void) {
    queue.async(execute: body)
  }

  /// Apple's handlers are not `Sendable`, and apps' own protocols rely on that.
  private func queued<T: Sendable>(_ handler: @escaping (T) -> Void) -> @Sendable (T) -> Void {
    nonisolated(unsafe) let handler = handler
    return { [queue, clock = AppClock.current] value in queue.async { clock.apply { handler(value) } } }
  }

  /// The service has no ICU, and so cannot work out the days of a non-Gregorian rule. The app therefore tops up their
  /// list once half have passed.
  private static func renewListedDays(through session: any AppSession) {
    let query = Query.with {
      $0.app = Runtime.shared.appID
      $0.onlyListedDays = true
    }
    session.list(Interface.listPending, query) { result in
      for pending in (try? result.get()) ?? [] where pending.request.schedule.repeats && pending.due != nil {
        guard let old = pending.request.schedule.trigger.rule, !old.source.isEmpty,
          old.listedDays[old.listedDays.count / 2] < AppClock.now.unixSeconds / 86_400,
          let new = try? CalendarRule(DateComponents(source: old.source), repeats: true),
          new.listedDays.last != old.listedDays.last
        else { continue }
        var request = pending.request
        // Starting from its next date keeps one that was skipped from coming back.
        request.schedule.trigger = .calendar(new)
        request.schedule.from = pending.due
        request.created = nil
        try? session.add(request, isFollowUp: true) { _ in }
      }
    }
  }
}
