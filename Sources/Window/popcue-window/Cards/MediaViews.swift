import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueModel
import PopcueSystem
import PopcueWindowModel

/// A picture or a themed icon. The last one stays while the next is decoded.
final class PictureView: ElementView {
  private struct Wish: Equatable {
    let source: String
    let stamp: FileStamp?
    let height: Int?
    let widest: Int
    let label: String
  }

  /// For one that names no height, and is larger.
  private static let usualHeight = 220

  private let slot = Group.column(spacing: 0)
  private let context: CardContext
  private var wish: Wish?

  init(_ context: CardContext) {
    self.context = context
  }

  isolated deinit {
    context.pictures.cancel(for: ObjectIdentifier(self))
  }

  var widget: Widget { slot }

  func show(_ element: CardElement, isInRow: Bool) {
    let isFile = element.source.isAbsolutePath
    slot.align(toCentre: isFile && !isInRow)
    show(element.source, height: element.size ?? (!isFile ? 32 : isInRow ? 64 : nil), widest: 640, label: element.label)
  }

  func show(_ source: String, height: Int?, widest: Int, label: String) {
    let stamp = source.isAbsolutePath ? Files.stamp(of: source) : nil
    let new = Wish(source: source, stamp: stamp, height: height, widest: widest, label: label)
    guard new != wish else { return }
    wish = new
    slot.isVisible = !source.isEmpty
    guard source.isAbsolutePath else { return slot.hold([icon(source, size: min(height ?? 32, 128), label: label)]) }
    // Twice what is drawn, for a dense screen.
    let side = 2 * min(widest, 3 * (height ?? Self.usualHeight))
    context.pictures.load(source, side: side, for: self) { [weak self] result in
      if self?.wish == new { self?.loaded(result, for: new) }
    }
  }

  private func loaded(_ result: Result<Pixels, Failure>, for wish: Wish) {
    switch result {
    case .success(let pixels):
      let picture = Picture(pixels, height: wish.height ?? min(pixels.height, Self.usualHeight), widest: wish.widest)
      picture.name(wish.label.nonEmpty ?? wish.source.lastPathPiece)
      slot.hold([picture])
    case .failure(let failure):
      context.complain(failure)
      let sign = icon("image-missing", size: 32, label: failure.sentence)
      slot.hold(wish.height == nil ? [sign, Label(caption: failure.sentence)] : [sign])
    }
  }

  private func icon(_ name: String, size: Int, label: String) -> Icon {
    let icon = Icon(size: size)
    icon.show(name, or: "image-missing")
    icon.name(label.nonEmpty ?? name)
    return icon
  }
}

/// A sound or a film. Another file gets another view.
final class PlayerView: ElementView {
  private let slot = Group.column(spacing: 4)
  private var player: Media?
  private var stated: Value?

  init(_ element: CardElement, _ context: CardContext) {
    slot.stretches = true
    let name = element.source.lastPathPiece.quoted
    let fail = { @MainActor [slot] (failure: Failure) in
      context.complain(failure)
      slot.hold([Label(caption: failure.sentence)])
    }
    do {
      _ = try OpenFile(regular: element.source, limit: .max)
      let player = try Media.player(of: element.source, isVideo: Attachment.Kind(path: element.source) == .video)
        .required(tr("\(name) cannot be played without libgtk-4-media-gstreamer"))
      player.onPlayOrPause { [id = element.id] in context.changed(id, to: .bool($0)) }
      player.onFailure { words in MainLoop.run { fail(Failure(.badFile, tr("\(name) cannot be played: \(words)"))) } }
      slot.hold([player])
      self.player = player
    } catch {
      fail(Failure(error))
    }
  }

  var widget: Widget { slot }

  func show(_ element: CardElement, isInRow: Bool) {
    player?.name(element.label.nonEmpty ?? element.source.lastPathPiece)
    if element.value != stated, let value = element.value { player?.isPlaying = value == .bool(true) }
    stated = element.value
  }
}

extension Label {
  fileprivate convenience init(caption: String) {
    self.init(wrapping: caption)
    for name in ["caption", "dim-label"] { style(name) }
  }
}
