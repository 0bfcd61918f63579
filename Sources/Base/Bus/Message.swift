internal import CPopcueDBus
internal import PopcueBasics

/// An error reply, or the reason that none came.
package struct BusError: Error, Equatable, Sendable, CustomStringConvertible {
  private static let prefix = "org.freedesktop.DBus.Error."

  package static let timedOut: BusError = BusError(standard: "Timeout", tr("no answer came in time"))
  package static let disconnected: BusError = BusError(
    standard: "Disconnected", tr("the connection to the bus is lost"))
  package static let unsendable: BusError = BusError(
    standard: "InvalidArgs", tr("the message cannot be put on the bus"))

  package var name: String
  package var description: String

  package init(name: String, _ description: String) {
    self.name = name
    self.description = description
  }

  package init(standard name: String, _ description: String) {
    self.init(name: Self.prefix + name, description)
  }

  /// Nobody owns the name that was called.
  package var meansAbsent: Bool { [Self.prefix + "ServiceUnknown", Self.prefix + "NameHasNoOwner"].contains(name) }
  /// The peer went away before it answered.
  package var meansVanished: Bool { name == Self.prefix + "NoReply" }
}

/// An interface of an object on the bus.
package struct Endpoint: Sendable {
  package static let bus: Endpoint = Endpoint("org.freedesktop.DBus", "/org/freedesktop/DBus")

  package var name: String
  package var path: String
  package var interface: String

  /// The interface is the same as the name unless given.
  package init(_ name: String, _ path: String, interface: String? = nil) {
    self.name = name
    self.path = path
    self.interface = interface ?? name
  }

  package func owned(by owner: String) -> Endpoint { Endpoint(owner, path, interface: interface) }

  package func call(_ member: String, _ arguments: BusValue...) -> Message {
    Message(kind: .call, destination: name, path: path, interface: interface, member: member, arguments: arguments)
  }

  package func signal(_ member: String, to destination: String = "", _ arguments: BusValue...) -> Message {
    Message(
      kind: .signal, destination: destination, path: path, interface: interface, member: member, arguments: arguments)
  }

  package var properties: Endpoint { Endpoint(name, path, interface: "org.freedesktop.DBus.Properties") }

  package func get(_ property: String) -> Message { properties.call("Get", .string(interface), .string(property)) }
}

package struct Message: Sendable {
  package enum Kind: Int32, Sendable {
    case call = 1
    case reply, error, signal
  }

  package var kind: Kind
  package var sender: String = ""
  package var destination: String = ""
  package var path: String = ""
  package var interface: String = ""
  /// For an error, its name.
  package var member: String = ""
  package var arguments: [BusValue] = []
  /// The bus may start a program to take this call.
  package var startsService: Bool = false
  var serial: UInt32 = 0
  var replySerial: UInt32 = 0
  var expectsReply: Bool = true

  package var signature: String { arguments.map(\.signature).joined() }

  package func reply(_ arguments: BusValue...) -> Message {
    Message(kind: .reply, destination: sender, arguments: arguments, replySerial: serial)
  }

  package func reply(error: BusError) -> Message {
    Message(
      kind: .error, destination: sender, member: error.name, arguments: [.string(error.description)],
      replySerial: serial)
  }

  /// For the bus's own `NameOwnerChanged`, the name and its new owner, which is empty if it has none.
  package var ownerChange: (name: String, owner: String)? {
    guard kind == .signal, sender == Endpoint.bus.name, member == "NameOwnerChanged",
      let name = arguments.first?.string, let owner = arguments[safe: 2]?.string
    else { return nil }
    return (name, owner)
  }
}

extension Message {
  /// Copies a `DBusMessage`.
  init?(copying raw: OpaquePointer) {
    func text(_ pointer: UnsafePointer<CChar>?) -> String { pointer.map { String(cString: $0) } ?? "" }
    guard let kind = Kind(rawValue: dbus_message_get_type(raw)) else { return nil }
    var reader = DBusMessageIter()
    dbus_message_iter_init(raw, &reader)
    self.init(
      kind: kind, sender: text(dbus_message_get_sender(raw)), destination: text(dbus_message_get_destination(raw)),
      path: text(dbus_message_get_path(raw)), interface: text(dbus_message_get_interface(raw)),
      member: text(kind == .error ? dbus_message_get_error_name(raw) : dbus_message_get_member(raw)),
      arguments: reader.remainingValues(), serial: dbus_message_get_serial(raw),
      replySerial: dbus_message_get_reply_serial(raw))
  }

  /// Lends `body` a `DBusMessage`. Fails if a name or a value is not valid, where libdbus would abort.
  func withRaw<T>(_ body: (OpaquePointer) -> T?) -> T? {
    guard let raw = dbus_message_new(kind.rawValue) else { return nil }
    defer { dbus_message_unref(raw) }
    typealias Check = (UnsafePointer<CChar>?, UnsafeMutablePointer<DBusError>?) -> dbus_bool_t
    func set(_ text: String, _ check: Check, _ setter: (OpaquePointer?, UnsafePointer<CChar>?) -> dbus_bool_t) -> Bool {
      text.isEmpty || text.withCString { check($0, nil) != 0 && setter(raw, $0) != 0 }
    }
    guard set(destination, dbus_validate_bus_name, dbus_message_set_destination),
      set(path, dbus_validate_path, dbus_message_set_path),
      set(interface, dbus_validate_interface, dbus_message_set_interface),
      kind == .error
        ? set(member, dbus_validate_error_name, dbus_message_set_error_name)
        : set(member, dbus_validate_member, dbus_message_set_member)
    else { return nil }
    if replySerial != 0 { dbus_message_set_reply_serial(raw, replySerial) }
    dbus_message_set_auto_start(raw, startsService ? 1 : 0)
    dbus_message_set_no_reply(raw, kind == .call && expectsReply ? 0 : 1)
    var writer = DBusMessageIter()
    dbus_message_iter_init_append(raw, &writer)
    return arguments.allSatisfy { writer.append($0) } ? body(raw) : nil
  }
}
