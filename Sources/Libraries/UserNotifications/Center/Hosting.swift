internal import PopcueBasics
internal import PopcueClient
internal import PopcueSystem

#if EmbeddedService
  internal import PopcueModel
  internal import PopcueService
  internal import PopcueSystem
  internal import Synchronization

  extension Finder {
    private static let hasWarned = Atomic(false)

    /// Runs the service on a thread of this process when no `popcued` is installed.
    static var forCenter: Finder {
      var finder = Finder(isForApp: true)
      finder.lastResort = { address in
        let outcomes = try Mailbox<Failure?>()
        startThread {
          var host = Host(address: address)
          host.isHosted = true
          outcomes.post(Failure.catching { _ = try host.run(ready: { announce(then: outcomes) }) })
        }
        awaitReadiness(reading: [outcomes.descriptor], timeout: .seconds(25))
        if case let failure?? = outcomes.takeAll().first { throw failure }
      }
      return finder
    }

    private static func announce(then outcomes: Mailbox<Failure?>) {
      if !hasWarned.exchange(true, ordering: .relaxed) {
        warn(
          tr(
            """
            popcued is not installed, so notifications fire only while this program runs. \
            Install Popcue to change that.
            """))
      }
      outcomes.post(nil)
    }
  }
#else
  extension Finder {
    static var forCenter: Finder { Finder(isForApp: true) }
  }
#endif
