import PopcueBasics
import PopcueGTK
import PopcueWindowModel

/// The fields of the Settings page that subscribe to a topic, with a login if it needs one.
@MainActor final class SubscriptionFields {
  private let layout: Layout
  private let preferences: Preferences
  private let address: Field
  private let trust: Toggle
  private var form = SubscriptionForm()

  init(in layout: Layout, preferences: Preferences) {
    self.layout = layout
    self.preferences = preferences
    address = layout["topic"]
    trust = layout["topic-trust"]
    let paths: [String: WritableKeyPath<SubscriptionForm, String>] = [
      "topic": \.address, "topic-user": \.user, "topic-password": \.password, "topic-token": \.token,
    ]
    for (id, path) in paths {
      let field: Field = layout[id]
      field.onReturn(subscribe)
      field.onChange { [self] text in
        form[keyPath: path] = text
        (layout["topic-trust-row"] as Widget).isVisible = form.isUnencrypted
      }
    }
    trust.onChange { [self] in form.allowsHTTP = $0 }
    (layout["topic-submit"] as Button).onClick(subscribe)
    (layout["topic-login"] as TitledRow).show(title: tr("Login"))
  }

  private func subscribe() {
    let (problem, sent): (Label, SubscriptionForm) = (layout["topic-problem"], form)
    problem.text = ""
    preferences.subscribe(sent) { [self] failure in
      guard let failure else { return form.address == sent.address ? clear() : () }
      problem.text = failure.sentence
      if failure.code == .notAllowed { (layout["topic-login"] as TitledRow).expand() }
    }
  }

  /// A login must not stay behind, where it would go to the next address.
  private func clear() {
    form = SubscriptionForm()
    address.clearApplied()
    for id in ["topic-user", "topic-password", "topic-token"] { (layout[id] as Field).text = "" }
    trust.isOn = false
    (layout["topic-trust-row"] as Widget).isVisible = false
  }
}
