internal import CPopcueGTK
package import PopcueBasics

/// Keeps a label's text up to date while the label is in sight, and wakes nothing while it is not.
///
/// Each change waits for a frame. GTK draws none for a window that is minimised or hidden, and unmaps the rows that
/// are scrolled away.
@MainActor package final class Ticker {
  /// The text as it is now, and how long it stays so. With `nil`, it never changes again.
  package typealias Source = @MainActor () -> (text: String, lifetime: Span?)

  private let label: Label
  private var source: Source?
  /// Counts the starts, so that a timer from before the latest does nothing.
  private var round = 0

  package init(_ label: Label) {
    self.label = label
    label.on("map") { [weak self] in self?.start() }
  }

  /// `nil` leaves the label's text as it is.
  package func follow(_ new: Source?) {
    source = new
    start()
  }

  private func start() {
    round += 1
    guard let (text, lifetime) = source?() else { return }
    label.text = text
    guard let lifetime, isMapped else { return }
    MainLoop.run(after: lifetime) { [weak self, round] in
      guard let self, round == self.round, isMapped else { return }
      let frame = Callback.retain { [weak self] _ in
        if self?.round == round { self?.start() }
        return false
      }
      gtk_widget_add_tick_callback(label.cast(), { _, _, data in Callback.run(data) }, frame, { Callback.release($0) })
    }
  }

  private var isMapped: Bool { label.raw != nil && gtk_widget_get_mapped(label.cast()) != 0 }
}
