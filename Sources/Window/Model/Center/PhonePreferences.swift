package import PopcueBasics
package import PopcueModel
internal import PopcueRequests
internal import PopcueTime
package import PopcueWire

/// The phone's part of the Settings page.
@MainActor package final class PhonePreferences {
  package private(set) var status: PhoneStatus = PhoneStatus()
  package private(set) var code: PhoneCode?
  package var isCodeForAndroid: Bool = false {
    didSet { reloadCode() }
  }

  private let reader: Reader
  private let actions: CenterActions

  init(reader: Reader, actions: CenterActions) {
    self.reader = reader
    self.actions = actions
  }

  func reload() {
    reader.read(Interface.phone, PhoneChange()) { [self] new in
      let oldURL = status.url
      status = new ?? status
      if status.url != oldURL { reloadCode() }
      return true
    }
  }

  /// Whether the fields for pairing are needed: there is no pairing, or its login is refused.
  package var needsPairing: Bool { status.url == nil || status.isDenied }

  package var description: String {
    let purpose = tr("Be reached away from the desk, and answer there. The phone needs only the ntfy app.")
    let leftOver = status.url == nil ? status.delayInWords?.asSentence : nil
    return [purpose + " " + PhoneStatus.privacyInWords, leftOver].compactMap { $0 }.joined(separator: "\n")
  }

  package var stateInWords: String {
    let (ahead, there) = (status.items.count { $0.state == .scheduled }, status.items.count { $0.state == .delivered })
    let counts = [
      ahead == 0 ? nil : tr(ahead, one: "\(ahead) waits on the server", other: "\(ahead) wait on the server"),
      there == 0 ? nil : tr(there, one: "\(there) is on the phone", other: "\(there) are on the phone"),
    ]
    let lines = [status.delayInWords ?? counts.dotted.nonEmpty ?? tr("Nothing is on its way")] + status.limitsInWords
    return lines.map(\.asSentence).joined(separator: "\n")
  }

  package var waits: [(title: String, value: Span)] {
    Set([0, 1, 2, 5, 10, 15].map(Span.minutes) + [status.wait ?? Phone.usualWait]).sorted().map {
      ($0 == .zero ? tr("No wait") : $0.inWords, $0)
    }
  }

  package func pair(_ form: SubscriptionForm, then done: @escaping @MainActor (Failure?) -> Void) {
    var order = SubscriptionOrder()
    if let failure = Failure.catching({ order = try form.order(for: Channel.server(spelled: form.address)) }) {
      return done(failure)
    }
    actions.service.call(Interface.pairPhone, order) { [actions] result in
      done(result.failure?.advising(onAddress: form.address))
      actions.changed()
    }
  }

  package func setWait(_ wait: Span) { actions.perform(Interface.phone, .with { $0.wait = wait }) }

  package func test() {
    actions.perform(Interface.phone, .with { $0.isTest = true }, saying: tr("Sending a test to the phone"))
  }

  package func turnOff() {
    actions.perform(Interface.phone, .with { $0.isOff = true }, saying: tr("Unpaired the phone"))
  }

  private func reloadCode() {
    guard status.url != nil else { return }
    reader.read(Interface.phoneCode, .with { $0.isForAndroid = isCodeForAndroid }) { [self] new in
      code = new ?? code
      return true
    }
  }
}

extension CenterActions {
  /// Finds out why the editor's switch for the phone would do nothing. `tell` is not called if it would work.
  package func checkPhone(_ tell: @escaping @MainActor (String) -> Void) {
    service.call(Interface.phone, PhoneChange()) { result in
      if let status = try? result.get(), status.url == nil { tell(tr("No phone is paired yet. See Settings.")) }
    }
  }

  /// The same for waking the machine.
  package func checkWaking(_ tell: @escaping @MainActor (String) -> Void) {
    service.call(Interface.status, Nothing()) { result in
      guard let problem = try? result.get().wakeProblem.nonEmpty else { return }
      tell(tr("It must be awake for an alarm, since \(tr(recorded: problem))"))
    }
  }
}
