internal import PopcueBasics
package import PopcueModel
internal import PopcueRequests
internal import PopcueWire

/// The fields for adding a source of calendars, or for logging in to one again.
package struct CalendarForm: Sendable {
  package var address: String = ""
  package var user: String = ""
  package var password: String = ""
  /// The name of the source to log in to. With `nil`, the form adds a source.
  package private(set) var name: String?
  /// The address is that of a file or a link that the person has opened, and whose events the form offers to remind of.
  package private(set) var isOffer: Bool = false

  package init() {}

  package init(loggingInTo status: SourceStatus) {
    address = status.place
    user = status.user
    name = status.name
  }

  package init(offering address: String) {
    self.address = address
    isOffer = true
  }

  package var title: String {
    name.map { tr("Log In to \($0.inQuotes)") } ?? (isOffer ? tr("Be Reminded?") : tr("Add a Calendar"))
  }

  package var verb: String { name != nil ? tr("Log In") : isOffer ? tr("Remind Me") : tr("Add") }
  package var isComplete: Bool { !address.trimmed.isEmpty && (name == nil || !user.trimmed.isEmpty) }

  /// Only a calendar on the web can have a login.
  package var takesLogin: Bool {
    name != nil || (!isOffer && (address.trimmed.isEmpty || (try? source())?.kind.isOnWeb != false))
  }

  func source() throws -> CalendarSource { try CalendarSource(address: CalendarSource.address(typed: address)) }

  var access: ServerAccess {
    takesLogin && !user.trimmed.isEmpty ? .with { ($0.user, $0.password) = (user.trimmed, password) } : ServerAccess()
  }

  func order() throws -> CalendarOrder {
    var order = CalendarOrder()
    order.address = try CalendarSource.address(typed: address)
    order.access = access
    order.mayVanish = isOffer
    // The service's refusal would name an option of the command.
    if access.hasCredentials, (try? ServerAccess.requireEncryption(of: source().address)) == nil {
      throw Failure(
        .invalid, tr("without https, anybody on the way could read this password. Start the address with https://."))
    }
    return order
  }
}
