package import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// A caller that is in a sandbox.
package struct Guest {
  /// Its Flatpak id, which takes the place of any app that it names.
  let app: AppID
  private let envelope: Envelope

  /// `nil` if the caller is in no sandbox.
  init?(sending envelope: Envelope) throws {
    guard let app = try envelope.caller.sandboxedApp() else { return nil }
    self.app = app
    self.envelope = envelope
  }

  /// Whether the service can have a file without reading a path of the guest's choice.
  func hasGiven(_ path: String) -> Bool { envelope.files[path] != nil || envelope.caller.hasLoan(of: path) }

  /// Another app's serial is refused in the same words as one that does not exist.
  func require(owner: AppID?, serial: Int) throws {
    guard owner == app else {
      throw Failure(.unknownID, tr("nothing of \(app.quoted) has the serial \(serial)"))
    }
  }
}

/// Whether a sandbox may call a method, and on what terms. Every method has to state them.
package struct SandboxTerms<Input: Record, Output: Record> {
  package static var closed: Self { Self(check: nil) { _ in } }

  private let check: ((inout Input, Guest) throws -> Void)?
  /// Takes out of a reply what a sandbox may not see.
  let conceal: (inout Output) -> Void

  /// `admit` throws for what a sandbox may not ask, and holds the rest to the guest's own app.
  package static func open(
    admit: @escaping (inout Input, Guest) throws -> Void, conceal: @escaping (inout Output) -> Void = { _ in }
  ) -> Self {
    Self(check: admit, conceal: conceal)
  }

  var isOpen: Bool { check != nil }

  /// Returns the input as it is to be served.
  func admit(_ envelope: Envelope, to method: Method<Input, Output>, from guest: Guest) throws -> Input {
    guard let check else { throw Failure(closedToSandboxes: "the method \(method.name)") }
    var input = try Input(envelope.input(), strict: true)
    try check(&input, guest)
    return input
  }
}

extension Failure {
  init(closedToSandboxes what: String) {
    self.init(.notAllowed, "\(what) is not open to an app in a sandbox")
  }
}
