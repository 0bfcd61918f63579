package import PopcueBasics
package import PopcueModel

// The methods about the service itself.
extension Interface {
  package static let status: Method<Nothing, ServiceStatus> = .init(name: "Status")
  package static let join: Method<BusAddress, Nothing> = .init(name: "Join")
  package static let quit: Method<Nothing, Nothing> = .init(name: "Quit")
}

/// The session bus of another of the user's sessions.
package struct BusAddress: Record {
  package var address: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("address", &address)
  }
}
