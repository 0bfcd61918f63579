internal import PopcueBasics

/// A service for meetings that people know by name, so that a Join button need not say where it leads.
package struct MeetingService: Sendable {
  private static let all: [MeetingService] = [
    .init(domains: ["meet.google.com", "meet.jit.si", "8x8.vc"], paths: ["/"]),
    .init(domains: ["zoom.us", "zoom.com", "zoomgov.com"], paths: ["/j/", "/my/", "/w/", "/s/", "/wc/"]),
    .init(
      domains: ["teams.microsoft.com", "teams.live.com", "teams.microsoft.us", "teams.cloud.microsoft"],
      paths: ["/l/meetup-join/", "/meet/"]),
    .init(domains: ["webex.com"], paths: ["/j.php", "/meet/", "/join/", "/wbxmjs/", "/onstage/"]),
  ]

  private let domains: [String]
  /// The path of a meeting has one of these in it. The service's other pages are for help, options and dialling in.
  private let paths: [String]

  package static func at(_ address: WebAddress) -> MeetingService? {
    all.first { $0.domains.contains(where: address.isIn) }
  }

  package func hasMeeting(at address: WebAddress) -> Bool {
    address.path.utf8.count > 1 && paths.contains { address.path.contains($0) }
  }

  /// The label of the button that opens `link`. It names any other host, since anybody can send an invitation.
  package static func joinLabel(for link: String) -> String {
    guard let address = try? WebAddress(link), at(address) == nil else { return "Join" }
    return "Join \(address.host)"
  }
}
