internal import PopcueBasics
package import PopcueBus

/// The bus interface of evolution-data-server, which keeps the desktop's calendars.
///
/// The interface is private, but its names carry its version. The public way, libecal, would bring some eighty
/// libraries with it.
package enum Evolution {
  /// The two kinds of source that Popcue reads. The raw value is the group that marks such a source in its key file.
  package enum Kind: String, CaseIterable, Sendable {
    case calendar = "Calendar"
    case tasks = "Task List"
  }

  package static let prefix: String = "org.gnome.evolution.dataserver."
  package static let sources: Endpoint = Endpoint(
    prefix + "Sources5", "/org/gnome/evolution/dataserver/SourceManager",
    interface: "org.freedesktop.DBus.ObjectManager")
  package static let factory: Endpoint = Endpoint(
    prefix + "Calendar8", "/org/gnome/evolution/dataserver/CalendarFactory", interface: prefix + "CalendarFactory")
  /// The query that every event and task matches.
  package static let everything: BusValue = .string("#t")

  /// How Popcue names one of the desktop's calendars.
  package static func key(of kind: Kind, uid: String) -> String { "\(kind.rawValue):\(uid)" }

  /// The call that asks for the calendar with this key. ``calendar(in:)`` reads its reply.
  package static func opening(_ key: String) -> Message {
    let parts = key.splitOnce(at: ":")
    var call = factory.call(
      parts?.head == Kind.tasks.rawValue ? "OpenTaskList" : "OpenCalendar", .string(parts?.tail ?? ""))
    call.startsService = true
    return call
  }

  package static func calendar(in reply: [BusValue]) -> Endpoint {
    Endpoint(reply[safe: 1]?.string ?? "", reply.first?.string ?? "", interface: prefix + "Calendar")
  }
}
