package import PopcueBasics
package import PopcueBus
package import PopcueModel
package import PopcueSystem

/// A method of the service. Each takes one `a{sv}` and returns one, so that keys can be added later.
package struct Method<Input: Record, Output: Record>: Sendable {
  package let name: String
  /// Calling the method twice does no more than calling it once, so a call that a crash cut off may be made again.
  package var isRepeatable: Bool = true
  /// The caller's session becomes the one that gets the popups, since the person is evidently working there.
  package var claimsPopups: Bool = false

  package func message(_ input: Input, files: [String: OpenFile] = [:]) -> Message {
    Interface.endpoint.call(name, input.busValue(files: files))
  }

}

/// A signal of the service, carrying one `a{sv}`.
package struct Signal<Payload: Record>: Sendable {
  package let name: String

  package var matchRule: String { "sender='\(Interface.endpoint.name)',member='\(name)'" }

  /// The payload, if `message` is this signal.
  package func payload(of message: Message) -> Payload? {
    guard message.kind == .signal, message.interface == Interface.endpoint.interface, message.member == name else {
      return nil
    }
    return try? Payload(arguments: message.arguments, strict: false)
  }

  package func message(_ payload: Payload, to client: String = "") -> Message {
    Interface.endpoint.signal(name, to: client, payload.busValue())
  }
}

/// `org.popcue.Scheduler1`, written once for both ends.
package enum Interface {
  package static let endpoint: Endpoint = Endpoint("org.popcue.Scheduler1", "/org/popcue/Scheduler1")
  /// The same object under a name that is safe to grant to a Flatpak app.
  package static let sandboxName: String = "org.popcue.Sandboxed1"
  /// The name under which a caller passes the file that is to receive a page's items.
  package static let packedFile: String = "packed"

  /// To everyone: a history entry was made or changed.
  package static let changed: Signal<HistoryEntry> = .init(name: "Changed")
  /// To everyone: the pending requests or the settings of an app changed, or the screen was locked or unlocked.
  package static let updated: Signal<Key> = .init(name: "Updated")
  /// To everyone: requests were scheduled, edited, snoozed, paused or resumed.
  package static let rescheduled: Signal<ScheduleChanges> = .init(name: "Rescheduled")
  /// To one attached client: here is a response. The client calls `Finish` when it has handled the response.
  package static let responded: Signal<Response> = .init(name: "Responded")
  /// To one attached client: a notification is about to be shown. The client calls `Present` to say how.
  package static let willPresent: Signal<Showing> = .init(name: "WillPresent")

  package static let signalNames: [String] = [
    changed.name, updated.name, rescheduled.name, responded.name, willPresent.name,
  ]

  /// The introspection document for the given methods and signals.
  package static func introspection(methods: [String], signals: [String]) -> String {
    let methodLines = methods.sorted().map { name in
      """
          <method name="\(name)">
            <arg name="input" type="a{sv}" direction="in"/>
            <arg name="output" type="a{sv}" direction="out"/>
          </method>
      """
    }
    let signalLines = signals.map { name in
      """
          <signal name="\(name)">
            <arg name="payload" type="a{sv}"/>
          </signal>
      """
    }
    return """
      <node>
        <interface name="\(endpoint.interface)">
      \((methodLines + signalLines).joined(separator: "\n"))
        </interface>
      </node>

      """
  }
}

extension BusError {
  private static let failurePrefix = Interface.endpoint.interface + ".Error."

  package init(_ failure: Failure) {
    self.init(name: Self.failurePrefix + failure.code.rawValue, failure.description)
  }

  /// The service's own refusal, or else the bus's reason why the service could not be reached.
  package var failure: Failure {
    guard let code = name.removingPrefix(Self.failurePrefix) else {
      return Failure(.unavailable, tr("cannot reach the service: \(description)"))
    }
    return Failure(Failure.Code(rawValue: code) ?? .unavailable, tr(recorded: description))
  }
}
