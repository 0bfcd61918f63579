internal import CPopcueGTK
package import PopcueBasics

/// Passing messages over a window's content: at most one plain one, and one with a button.
package final class Toasts: Widget {
  private var message: Object?
  private var offer: Object?

  /// It goes ahead of an offer, which comes back afterwards.
  package func tell(_ text: String) {
    dismiss(message.take())
    let toast = make(text, lasting: .seconds(4))
    adw_toast_set_priority(toast.opaque, ADW_TOAST_PRIORITY_HIGH)
    toast.on("dismissed") { [self] in if message === toast { message = nil } }
    message = toast
    add(toast)
  }

  /// One of the two handlers is called, unless the offer is withdrawn or replaced.
  package func offer(
    _ text: String, button: String, lasting span: Span, taken: @escaping @MainActor () -> Void,
    passed: @escaping @MainActor () -> Void
  ) {
    withdrawOffer()
    dismiss(message.take())
    let toast = make(text, lasting: span)
    toast["button-label"] = button
    for (signal, handler) in [("button-clicked", taken), ("dismissed", passed)] {
      toast.on(signal) { [self] in
        guard offer === toast else { return }
        offer = nil
        handler()
      }
    }
    offer = toast
    add(toast)
  }

  package func withdrawOffer() { dismiss(offer.take()) }

  private func make(_ text: String, lasting span: Span) -> Object {
    // Before libadwaita 1.4, a toast's title is always markup.
    let toast = Object(raw: UnsafeMutableRawPointer(adw_toast_new(text.escaped)))
    toast["timeout"] = Int(span.seconds)
    return toast
  }

  private func add(_ toast: Object) {
    adw_toast_overlay_add_toast(opaque, toast.opaque)
    nameButtons()
    // One that has waited behind it is drawn anew.
    toast.on("dismissed") { [self] in MainLoop.run(nameButtons) }
  }

  private func nameButtons() {
    for view in children where view.cast() != adw_toast_overlay_get_child(opaque) {
      view.nameIconButtons(tr("Close Message"))
    }
  }

  private func dismiss(_ toast: Object?) {
    if let toast = toast?.opaque { adw_toast_dismiss(toast) }
  }
}
