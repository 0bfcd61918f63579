internal import CPopcueGTK
package import PopcueBasics

/// Passing messages over a window's content: at most one plain one, and one with a button.
///
/// libadwaita 1.2 crashes if a toast is taken away while it still slides in. So a change that follows another at once
/// reaches the screen only when that is over.
package final class Toasts: Widget {
  private static let slideTime: Span = .milliseconds(600)

  private var message: Object?
  private var offer: Object?
  /// The changes that have yet to reach the screen.
  private var leaving: [Object] = []
  private var coming: [Object] = []
  private var slideCount = 0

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
    dismiss(offer.take())
    dismiss(message.take())
    let toast = make(text, lasting: span)
    toast["button-label"] = button
    // The button of an offer that is about to be replaced stands for that of its successor.
    toast.on("button-clicked") { [self] in
      if offer === toast { offer = nil }
      taken()
    }
    toast.on("dismissed") { [self] in
      guard offer === toast else { return }
      offer = nil
      passed()
    }
    offer = toast
    add(toast)
  }

  package func withdrawOffer() {
    dismiss(offer.take())
    update()
  }

  private func make(_ text: String, lasting span: Span) -> Object {
    // Before libadwaita 1.4, a toast's title is always markup.
    let toast = Object(raw: UnsafeMutableRawPointer(adw_toast_new(text.escaped)))
    toast["timeout"] = Int(span.seconds)
    return toast
  }

  private func add(_ toast: Object) {
    toast.on("dismissed") { [self] in
      leaving.removeAll { $0 === toast }
      // One that has waited behind it slides in, and is drawn anew.
      awaitSlide()
      MainLoop.run(nameButtons)
    }
    coming.append(toast)
    update()
  }

  private func update() {
    guard slideCount == 0, raw != nil, !leaving.isEmpty || !coming.isEmpty else { return }
    let (old, new) = (leaving, coming)
    (leaving, coming) = ([], [])
    awaitSlide()
    // An offer that waits behind a message goes first, or it would start to slide in.
    for priority in [ADW_TOAST_PRIORITY_NORMAL, ADW_TOAST_PRIORITY_HIGH] {
      for toast in old where toast.raw != nil && adw_toast_get_priority(toast.opaque) == priority {
        adw_toast_dismiss(toast.opaque)
      }
    }
    for toast in new { adw_toast_overlay_add_toast(opaque, toast.opaque) }
    nameButtons()
  }

  private func awaitSlide() {
    slideCount += 1
    MainLoop.run(after: Self.slideTime) { [self] in
      slideCount -= 1
      update()
    }
  }

  private func nameButtons() {
    for view in children where view.cast() != adw_toast_overlay_get_child(opaque) {
      view.nameIconButtons(tr("Close Message"))
    }
  }

  private func dismiss(_ toast: Object?) {
    guard let toast else { return }
    guard let index = coming.firstIndex(where: { $0 === toast }) else { return leaving.append(toast) }
    g_object_unref(coming.remove(at: index).raw)
  }
}
