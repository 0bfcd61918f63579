import PopcueBasics
import PopcueGTK
import PopcueModel
import PopcueWindowModel
import PopcueWire

/// The rows of the Settings page that pair a phone, and then show its code and its state.
@MainActor final class PhoneRows {
  private static let pairedRows = [
    "phone-code-row", "phone-topic", "phone-android-row", "phone-wait", "phone-state", "phone-off-row",
  ]
  /// The side of one square of the code, in pixels.
  private static let squareSide = 5

  private let layout: Layout
  private let phone: PhonePreferences
  private let fields: ServerFields
  private let wait: Picker<Span>
  private var shownCode: PhoneCode?

  init(in layout: Layout, of window: Window, phone: PhonePreferences) {
    self.layout = layout
    self.phone = phone
    fields = ServerFields(
      in: layout["phone"], title: tr("Pair through an ntfy server’s address"), verb: tr("Pair"), submit: phone.pair)
    wait = layout["phone-wait"]
    wait.offer(phone.waits, onChange: phone.setWait)
    (layout["phone-android"] as Toggle).onChange { phone.isCodeForAndroid = $0 }
    (layout["phone-copy"] as Button).onClick { Clipboard.copy(text: phone.status.url ?? "", data: [], picture: nil) }
    (layout["phone-test"] as Button).onClick(phone.test)
    (layout["phone-off"] as Button).onClick {
      Dialog(
        tr("Unpair the Phone?"), text: tr("All that is on the phone or waits on its server is withdrawn."),
        cancel: tr("Cancel"), destructive: tr("Unpair"), action: phone.turnOff
      ).present(over: window)
    }
  }

  func update() {
    let url = phone.status.url
    for id in Self.pairedRows { (layout[id] as Widget).isVisible = url != nil }
    fields.setVisible(phone.needsPairing)
    (layout["phone"] as Container).show(description: phone.description)
    (layout["phone-topic"] as TitledRow).show(subtitle: url ?? "")
    (layout["phone-state"] as TitledRow).show(subtitle: phone.stateInWords)
    wait.show(phone.waits)
    phone.status.wait.map(wait.select)
    guard let code = phone.code, code != shownCode,
      let pixels = Pixels(squares: code.squares, side: 4 * Self.squareSide)
    else { return }
    shownCode = code
    let side = code.squares.count * Self.squareSide
    let picture = Picture(pixels, height: side, widest: side)
    picture.name(tr("QR code of the topic"))
    (layout["phone-code"] as Bin).hold(picture)
  }
}
