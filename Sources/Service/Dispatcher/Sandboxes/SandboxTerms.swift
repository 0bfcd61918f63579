package import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// A caller that is in a sandbox.
package struct Guest {
  /// The guest's Flatpak id, which takes the place of any app that the guest names.
  let app: AppID
  private let envelope: Envelope

  /// Returns `nil` if the caller is in no sandbox.
  init?(sending envelope: Envelope) throws {
    guard let app = try envelope.caller.sandboxedApp() else { return nil }
    self.app = app
    self.envelope = envelope
  }

  /// Whether this file was passed open or is on loan, so that the service need not read a path of the guest's choice.
  func hasGiven(_ path: String) -> Bool { envelope.files[path] != nil || envelope.caller.hasLoan(of: path) }

  /// Throws unless the guest's app is the `owner` of a serial. Another app's serial is refused in the same words as a
  /// serial that does not exist.
  func require(owner: AppID?, serial: Int) throws {
    guard owner == app else {
      throw Failure(.unknownID, tr("nothing of \(app.quoted) has the serial \(serial)"))
    }
  }
}

/// Whether a sandbox may call a method, and on what terms. Every method has to state its terms.
package struct SandboxTerms<Input: Record, Output: Record> {
  package static var closed: Self { Self(check: nil) { _ in } }

  private let check: ((inout Input, Guest) throws -> Void)?
  /// Takes out of a reply what a sandbox may not see.
  let conceal: (inout Output) -> Void

  /// Opens a method to sandboxes. `admit` throws for what a sandbox may not ask, and limits the rest to its own app.
  package static func open(
    admit: @escaping (inout Input, Guest) throws -> Void, conceal: @escaping (inout Output) -> Void = { _ in }
  ) -> Self {
    Self(check: admit, conceal: conceal)
  }

  var isOpen: Bool { check != nil }

  /// Decodes and checks a guest's input, and returns the input as it is to be served.
  func admit(_ envelope: Envelope, to method: Method<Input, Output>, from guest: Guest) throws -> Input {
    guard let check else {
      throw Failure(.notAllowed, tr("the method \(method.name) is not open to an app in a sandbox"))
    }
    var input = try Input(envelope.input(), strict: true)
    try check(&input, guest)
    return input
  }
}
