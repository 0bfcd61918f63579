import PopcueBasics
import PopcueGTK
import PopcueWindowModel

/// The fields of the Settings page that take an address on an ntfy server, with a login if it needs one.
@MainActor final class ServerFields {
  typealias Submit = @MainActor (SubscriptionForm, _ done: @escaping @MainActor (Failure?) -> Void) -> Void

  private let layout = Layout(PackageResources.server_ui)
  private let submit: Submit
  private let address: Field
  private let trust: Toggle
  private var form = SubscriptionForm()

  init(in group: Container, title: String, verb: String, submit: @escaping Submit) {
    self.submit = submit
    address = layout["address"]
    trust = layout["trust"]
    for id in ["address", "login", "problem"] { group.append(layout[id]) }
    let paths: [String: WritableKeyPath<SubscriptionForm, String>] = [
      "address": \.address, "user": \.user, "password": \.password, "token": \.token,
    ]
    for (id, path) in paths {
      let field: Field = layout[id]
      field.onReturn(send)
      field.onChange { [self] text in
        form[keyPath: path] = text
        (layout["trust-row"] as Widget).isVisible = form.isUnencrypted
      }
    }
    trust.onChange { [self] in form.allowsHTTP = $0 }
    (layout["submit"] as Button).title = verb
    (layout["submit"] as Button).onClick(send)
    (layout["address"] as TitledRow).show(title: title)
    (layout["login"] as TitledRow).show(title: tr("Login"))
  }

  func setVisible(_ isVisible: Bool) {
    for id in ["address", "login"] { (layout[id] as Widget).isVisible = isVisible }
    if !isVisible { (layout["problem"] as Label).text = "" }
  }

  private func send() {
    let (problem, sent): (Label, SubscriptionForm) = (layout["problem"], form)
    problem.text = ""
    submit(sent) { [self] failure in
      guard let failure else { return form.address == sent.address ? clear() : () }
      problem.text = failure.sentence
      if failure.code == .notAllowed { (layout["login"] as TitledRow).expand() }
    }
  }

  /// A login must not stay behind, where it would go to the next address.
  private func clear() {
    form = SubscriptionForm()
    address.clearApplied()
    for id in ["user", "password", "token"] { (layout[id] as Field).text = "" }
    trust.isOn = false
    (layout["trust-row"] as Widget).isVisible = false
  }
}
