// Every way in which apps write their delegates. It is compiled in Swift 5 mode too.
import UserNotifications

typealias Center = UNUserNotificationCenter
typealias Options = UNNotificationPresentationOptions
typealias Delegate = UNUserNotificationCenterDelegate

func note(_ what: String) { FileHandle.standardOutput.write(Data("\(what)\n".utf8)) }

final class Escaping: NSObject, Delegate {
  func userNotificationCenter(
    _: Center, willPresent: UNNotification, withCompletionHandler done: @escaping (Options) -> Void
  ) {
    dispatchPrecondition(condition: .onQueue(.main))
    note("will present")
    done(.banner)
  }

  func userNotificationCenter(
    _: Center, didReceive: UNNotificationResponse, withCompletionHandler done: @escaping () -> Void
  ) {
    dispatchPrecondition(condition: .onQueue(.main))
    note(didReceive.actionIdentifier)
    done()
  }
}

final class EscapingSendable: NSObject, Delegate {
  func userNotificationCenter(
    _: Center, didReceive: UNNotificationResponse, withCompletionHandler done: @escaping @Sendable () -> Void
  ) {
    note(didReceive.actionIdentifier)
    done()
  }
}

final class NonEscaping: NSObject, Delegate {
  func userNotificationCenter(_: Center, didReceive: UNNotificationResponse, withCompletionHandler done: () -> Void) {
    note(didReceive.actionIdentifier)
    done()
  }
}

final class Async: NSObject, Delegate {
  func userNotificationCenter(_: Center, willPresent: UNNotification) async -> Options {
    note("will present")
    return .banner
  }

  func userNotificationCenter(_: Center, didReceive: UNNotificationResponse) async { await report(didReceive) }
  func report(_ response: UNNotificationResponse) async { note(response.actionIdentifier) }
}

final class AsyncMainMethod: NSObject, Delegate {
  @MainActor func userNotificationCenter(_: Center, didReceive: UNNotificationResponse) async {
    note(didReceive.actionIdentifier)
  }
}

@MainActor final class AsyncMainClass: NSObject, Delegate {
  func userNotificationCenter(_ center: Center, didReceive: UNNotificationResponse) async {
    if await center.notificationSettings().authorizationStatus == .authorized { note(didReceive.actionIdentifier) }
  }
}

@MainActor final class AsyncNonisolated: NSObject, Delegate {
  nonisolated func userNotificationCenter(_: Center, didReceive: UNNotificationResponse) async {
    note(didReceive.actionIdentifier)
  }
}

@MainActor final class Nonisolated: NSObject, Delegate {
  nonisolated func userNotificationCenter(
    _: Center, didReceive: UNNotificationResponse, withCompletionHandler done: @escaping () -> Void
  ) {
    note(didReceive.actionIdentifier)
    done()
  }
}

@MainActor final class Preconcurrency: NSObject, @preconcurrency Delegate {
  func userNotificationCenter(
    _: Center, didReceive: UNNotificationResponse, withCompletionHandler done: @escaping () -> Void
  ) {
    note(didReceive.actionIdentifier)
    done()
  }
}

@MainActor final class IsolatedConformance: NSObject, @MainActor Delegate {
  func userNotificationCenter(
    _: Center, didReceive: UNNotificationResponse, withCompletionHandler done: @escaping () -> Void
  ) {
    note(didReceive.actionIdentifier)
    done()
  }
}

/// Apps put the center behind protocols of their own, with handlers that are not `Sendable`.
protocol Notifying {
  func add(_ request: UNNotificationRequest, withCompletionHandler: (((any Error)?) -> Void)?)
  func getPendingNotificationRequests(completionHandler: @escaping ([UNNotificationRequest]) -> Void)
}

extension UNUserNotificationCenter: Notifying {}

final class Extension: UNNotificationServiceExtension {
  override func serviceExtensionTimeWillExpire() {}
}

struct UncheckedDelegates: @unchecked Sendable {
  let all: [any Delegate]
}

let delegates: [any Delegate] = MainActor.assumeIsolated {
  UncheckedDelegates(all: [
    Escaping(), Async(), EscapingSendable(), NonEscaping(), AsyncMainMethod(), AsyncMainClass(), AsyncNonisolated(),
    Nonisolated(), Preconcurrency(), IsolatedConformance(),
  ])
}.all
Center.current().delegate = delegates[Int(CommandLine.arguments[1]) ?? 0]
let content = UNMutableNotificationContent()
content.title = "Style \(CommandLine.arguments[1])"
Center.current().add(UNNotificationRequest(identifier: "style", content: content, trigger: nil)) {
  note("added: \($0 == nil)")
}
RunLoop.main.run()
