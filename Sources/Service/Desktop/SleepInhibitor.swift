internal import PopcueBasics
package import PopcueBus
internal import PopcueSystem

/// Keeps the machine from going to sleep, through logind. A lock ends when its file is closed, so also in a crash.
package final class SleepInhibitor {
  private static let logind = Endpoint(
    "org.freedesktop.login1", "/org/freedesktop/login1", interface: "org.freedesktop.login1.Manager")
  /// A shut lid would put the machine back to sleep whatever else holds it. Each lock is a right of its own, so each is
  /// asked for by itself.
  private static let kinds = ["sleep", "handle-lid-switch"]

  private let bus: Connection?
  private var locks: [OpenFile] = []
  /// Counts the orders, so that a lock that comes too late is dropped.
  private var order = 0

  package init(systemBus: Connection?) {
    bus = systemBus
  }

  package func hold(_ isWanted: Bool) {
    order += 1
    locks = []
    for kind in isWanted ? Self.kinds : [] {
      let request = Self.logind.call(
        "Inhibit", .string(kind), .string("Popcue"), .string(tr("A reminder is due")), .string("block"))
      bus?.call(request) { [weak self, order] reply in
        guard let self, order == self.order, let lock = try? reply.get().first?.file else { return }
        locks.append(lock)
      }
    }
  }
}
