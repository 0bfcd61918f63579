package import PopcueBasics
package import PopcueBus
package import PopcueModel
package import PopcueSystem

/// A method of the service. Each takes one `a{sv}` and returns one, so that it can grow.
package struct Method<Input: Record, Output: Record>: Sendable {
  package let name: String
  /// Calling it twice does no more than calling it once, so a call that a crash cut off may be made again.
  var isRepeatable: Bool = true

  package func message(_ input: Input, files: [String: OpenFile] = [:]) -> Message {
    Interface.endpoint.call(name, input.busValue(files: files))
  }

  package func mayRetry(after error: BusError) -> Bool {
    error.meansAbsent || (isRepeatable && (error.meansVanished || error == .disconnected))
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
  /// The name of the file in which a caller would have a page's items.
  package static let packedFile: String = "packed"

  package static let add: Method<Request, Receipt> = .init(name: "Add")
  /// The file `requests` holds a sequence of CBOR items, each a plain ``Request``. They are added or refused one by one.
  package static let addAll: Method<Nothing, Page<Refusal>> = .init(name: "AddAll")
  /// The file `parcels` holds a sequence of CBOR items, each an ``ImportItem``.
  package static let importRequests: Method<Nothing, Tally> = .init(name: "Import", isRepeatable: false)
  package static let cancel: Method<Selection, Tally> = .init(name: "Cancel")
  package static let listPending: Method<Query, Page<Pending>> = .init(name: "ListPending")
  package static let listDelivered: Method<Query, Page<Showing>> = .init(name: "ListDelivered")
  package static let history: Method<Query, Page<HistoryEntry>> = .init(name: "History")
  package static let respond: Method<RemoteAnswer, Nothing> = .init(name: "Respond", isRepeatable: false)
  package static let wait: Method<Query, HistoryEntry> = .init(name: "Wait")
  package static let reschedule: Method<Rescheduling, Receipt> = .init(name: "Reschedule", isRepeatable: false)
  package static let edit: Method<RequestEdit, Receipt> = .init(name: "Edit")
  package static let sync: Method<SyncOrder, SyncReport> = .init(name: "Sync")
  package static let quiet: Method<QuietChange, QuietStatus> = .init(name: "Quiet")
  package static let setCategories: Method<CategoryChange, Nothing> = .init(name: "SetCategories")
  package static let listCategories: Method<Query, Page<Category>> = .init(name: "ListCategories")
  package static let listApps: Method<Query, Page<AppStatus>> = .init(name: "ListApps")
  package static let configureApp: Method<AppChange, Nothing> = .init(name: "ConfigureApp")
  package static let authorize: Method<AuthorizationRequest, App> = .init(name: "Authorize")
  package static let attach: Method<ClientRegistration, Nothing> = .init(name: "Attach")
  package static let present: Method<ClientReply, Nothing> = .init(name: "Present")
  package static let finish: Method<ClientReply, Nothing> = .init(name: "Finish")
  package static let quickAction: Method<QuickActionChoice, Nothing> = .init(name: "QuickAction", isRepeatable: false)
  package static let subscribe: Method<SubscriptionOrder, ChannelStatus> = .init(name: "Subscribe")
  package static let register: Method<SubscriptionOrder, Registration> = .init(name: "Register")
  package static let unsubscribe: Method<Unsubscription, Tally> = .init(name: "Unsubscribe")
  package static let listSubscriptions: Method<Query, Page<ChannelStatus>> = .init(name: "ListSubscriptions")
  package static let listExtensions: Method<Query, Page<ExtensionStatus>> = .init(name: "ListExtensions")
  package static let configureExtension: Method<ExtensionChange, Nothing> = .init(name: "ConfigureExtension")
  package static let arrangeWidgets: Method<WidgetArrangement, Nothing> = .init(name: "ArrangeWidgets")
  package static let reportExtension: Method<ExtensionReport, Nothing> = .init(name: "ReportExtension")
  package static let status: Method<Nothing, ServiceStatus> = .init(name: "Status")
  package static let join: Method<BusAddress, Nothing> = .init(name: "Join")
  package static let quit: Method<Nothing, Nothing> = .init(name: "Quit")

  /// To everyone: a history entry was made or changed.
  package static let changed: Signal<HistoryEntry> = .init(name: "Changed")
  /// To everyone: the pending requests or the settings of an app changed, or the screen was locked or unlocked.
  package static let updated: Signal<Key> = .init(name: "Updated")
  /// To everyone: requests were scheduled, edited, snoozed, paused or resumed.
  package static let rescheduled: Signal<ScheduleChanges> = .init(name: "Rescheduled")
  /// To one attached client, which answers with `Finish`.
  package static let responded: Signal<Response> = .init(name: "Responded")
  /// To one attached client, which answers with `Present`.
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

  /// The service's own refusal, or else the bus's reason for not reaching it.
  package var failure: Failure {
    guard let code = name.removingPrefix(Self.failurePrefix) else {
      return Failure(.unavailable, "cannot reach the service: \(description)")
    }
    return Failure(Failure.Code(rawValue: code) ?? .unavailable, description)
  }
}
