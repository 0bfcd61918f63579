internal import PopcueBasics
internal import PopcueModel

/// A text field of an ``AlertController``. What is typed travels only over a pipe, and is never stored.
@MainActor public final class AlertTextField {
  /// What the field shows while it is empty, and what a screen reader calls it.
  public var placeholder: String?
  /// Hides what is typed.
  public var isSecureTextEntry: Bool = false
  /// Takes only digits, signs and decimal separators.
  public var isNumeric: Bool = false
  /// Called as the user types. Enable and disable actions here: Return waits for the result.
  public var onChange: (@MainActor (AlertTextField) -> Void)?

  /// What has been typed. Setting it replaces that.
  public var text: String? {
    get { typed }
    set {
      typed = newValue ?? ""
      revision += 1
      owner?.sendChanges()
    }
  }

  var typed: String = ""
  private var revision = 0
  private weak var owner: AlertController?

  init(owner: AlertController) {
    self.owner = owner
  }

  var record: Alert.Field {
    .with {
      $0.kind = isSecureTextEntry ? .secure : isNumeric ? .numeric : .plain
      $0.placeholder = placeholder ?? ""
      $0.text = typed
      $0.revision = revision
    }
  }
}
