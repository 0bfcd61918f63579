import PopcueBasics
import PopcueModel
import PopcueScheduler

/// One run of a notification server: what it has on the screen, and the replies that it has yet to send.
struct SimulatedServer {
  let identity: String
  let information: ServerInformation
  private(set) var lastID = 0
  /// The showing that each open popup was last sent for.
  private(set) var screen: [Int: Ticket] = [:]
  /// Open popups that the service cannot know of, because a crash took the reply or the close.
  var lostTrackOf: Set<Int> = []
  /// With no popup, the call failed.
  var replies: [(ticket: Ticket, popup: Int?)] = []
  /// What each id has stood for, open or not.
  private(set) var keys: [Int: Key] = [:]

  init(number: Int, name: String) {
    identity = "\(number)"
    information = .with {
      $0.name = name
      $0.capabilities = Script.plainCapabilities
    }
  }

  mutating func show(_ popup: Popup, for ticket: Ticket) throws {
    let replaced = popup.replaces.flatMap { screen[$0] == nil ? nil : $0 }
    if replaced == nil { lastID += 1 }
    let id = replaced ?? lastID
    let isTagged = popup.hint("x-dunst-stack-tag") != nil
    try require(isTagged || keys[id] ?? ticket.key == ticket.key, "the popup of \(ticket.key) replaced another's")
    keys[id] = ticket.key
    screen[id] = ticket
    replies.append((ticket, id))
  }

  mutating func close(_ id: Int) {
    screen[id] = nil
  }
}
