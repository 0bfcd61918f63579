package import PopcueBasics
package import PopcueBus
internal import PopcueSystem

/// Has the user's systemd wake a suspended machine at one date. From version 254 that has the right to do so, and does
/// not pass the right on to the programs that it starts.
package final class WakeTimer {
  private static let prefix = "popcue-wake-"
  /// The number of `CAP_WAKE_ALARM`.
  private static let capability = 35
  private static let patience: Span = .seconds(2)

  private let loop: EventLoop
  private let sessionBus: () -> Connection?
  private var userBus: Connection?
  /// Counts the settings, so that only the latest is carried out.
  private var order = 0

  package init(loop: EventLoop, sessionBus: @escaping () -> Connection?) {
    self.loop = loop
    self.sessionBus = sessionBus
  }

  /// `handler` gets the reason why the machine cannot be woken, or `nil` if it can.
  package func findProblem(then handler: @escaping (String?) -> Void) {
    let noSystemd = tr("systemd does not run for this user")
    guard let bus else { return handler(noSystemd) }
    let question = Endpoint.bus.call("GetConnectionUnixProcessID", .string(Endpoint.systemd.name))
    bus.call(question, timeout: Self.patience) { reply in
      guard let process = try? reply.get().first?.integer else { return handler(noSystemd) }
      guard Self.mayWake(process: process) else {
        return handler(tr("this user's systemd has no right to wake it, as it has from version 254"))
      }
      let hasAlarm = Files.names(in: "/sys/class/rtc").contains { Files.exists("/sys/class/rtc/\($0)/wakealarm") }
      handler(hasAlarm ? nil : tr("it has no hardware clock with an alarm"))
    }
  }

  /// A timer is named after its date. So one that an earlier run has set is kept if it is right, and stopped if not.
  package func set(for date: Instant?) {
    order += 1
    let name = date.map { "\(Self.prefix)\($0.unixSeconds)" }
    let question = Endpoint.systemd.call(
      "ListUnitsByPatterns", .strings(["active"]), .strings([Self.prefix + "*.timer"]))
    bus?.call(question) { [unowned self, order] reply in
      guard order == self.order, let units = try? reply.get().first?.elements else { return }
      let running = units.compactMap { $0.elements?.first?.string }
      if let date, let name, !running.contains(name + ".timer") { start(name, at: date) }
      for unit in running where unit != name.map({ $0 + ".timer" }) {
        bus?.send(Endpoint.systemd.call("StopUnit", .string(unit), .string("replace")))
      }
    }
  }

  /// The bus that the user's systemd is on, which a session may have passed over for one of its own.
  private var bus: Connection? {
    guard let address = Environment.runtimeBusAddress, sessionBus()?.address.hasPrefix(address) != true else {
      return sessionBus()
    }
    guard userBus?.isConnected != true else { return userBus }
    userBus = try? Connection(address: address)
    userBus.map(loop.attach)
    return userBus
  }

  /// The timer only has to wake the machine. It must start some unit, so that one does nothing.
  private func start(_ name: String, at date: Instant) {
    let timer: KeyValuePairs<String, BusValue> = [
      "TimersCalendar": .array(of: "(ss)", [.structure([.string("OnCalendar"), .string("@\(date.unixSeconds)")])]),
      "WakeSystem": .bool(true), "AccuracyUSec": .uint64(100_000), "RemainAfterElapse": .bool(false),
    ]
    let command = BusValue.structure([.string("/bin/sh"), .strings(["sh", "-c", ":"]), .bool(true)])
    let service = BusValue.structure([
      .string(name + ".service"), Self.properties(["ExecStart": .array(of: "(sasb)", [command])]),
    ])
    bus?.send(
      Endpoint.systemd.call(
        "StartTransientUnit", .string(name + ".timer"), .string("replace"), Self.properties(timer),
        .array(of: "(sa(sv))", [service])))
  }

  private static func properties(_ own: KeyValuePairs<String, BusValue>) -> BusValue {
    let shared = [
      ("Description", BusValue.string(tr("Wake for a reminder"))), ("CollectMode", .string("inactive-or-failed")),
    ]
    return .unitProperties(own.map { ($0, $1) } + shared)
  }

  private static func mayWake(process: Int) -> Bool {
    let lines = Files.text(of: "/proc/\(process)/status")?.pieces(separatedBy: "\n") ?? []
    let rights = lines.compactMap { $0.removingPrefix("CapEff:").flatMap { UInt64($0.trimmed, radix: 16) } }
    return rights.contains { $0 >> capability & 1 == 1 }
  }
}
