import PopcueBasics

struct ExitStatus: RawRepresentable, Equatable {
  static let done: ExitStatus = .init(rawValue: 0)
  static let no: ExitStatus = .init(rawValue: 1)
  static let badInput: ExitStatus = .init(rawValue: 2)
  static let dismissed: ExitStatus = .init(rawValue: 3)
  static let timedOut: ExitStatus = .init(rawValue: 4)
  static let notDelivered: ExitStatus = .init(rawValue: 5)
  static let unknownID: ExitStatus = .init(rawValue: 6)
  static let interrupted: ExitStatus = .init(rawValue: 130)

  static let meanings: [(status: ExitStatus, text: String)] = [
    (.done, tr("Done, queued for the desktop, or answered")), (.no, tr("Answered with No")),
    (.badInput, tr("Bad usage or input")),
    (.dismissed, tr("Dismissed, cancelled or replaced")), (.timedOut, tr("Timed out or expired")),
    (.notDelivered, tr("Could not store or deliver")), (.unknownID, tr("Unknown id")),
    (.interrupted, tr("Interrupted")),
  ]

  let rawValue: Int32
}

extension Failure {
  var exitStatus: ExitStatus {
    switch code {
    case .invalid, .overLimit, .neverFires, .noContent, .badFile: .badInput
    case .notAllowed, .storage, .unavailable: .notDelivered
    case .unknownID: .unknownID
    }
  }
}
