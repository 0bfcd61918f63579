import PopcueBasics
import PopcueExtensions
import PopcueGTK
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueWindowModel

/// The clipboard, the printers, the file dialog and the installed apps, for the share sheet.
final class GTKDesktop: ShareDesktop {
  /// It sorts last, so that it becomes the default app for nothing that another app opens.
  private static let ownEntry = "zz-popcue-share.desktop"
  private nonisolated static let printedTextBytes = 1 << 20

  private let window: Window
  private lazy var clock = DesktopClock()

  init(window: Window) {
    self.window = window
    // The dialogs start in the working folder.
    try? ThisProcess.changeFolder(to: Environment.home)
  }

  func mediaType(ofFile path: String) -> String { DesktopFiles.mediaType(of: path) }

  func apps(opening type: String) -> [DesktopApp] {
    InstalledApp.opening(type).filter { $0.id != Self.ownEntry }
      .map { DesktopApp(id: $0.id, name: $0.name, icon: $0.icon, program: $0.program) }
  }

  func launch(_ app: DesktopApp, with addresses: [String]) throws { try InstalledApp.launch(app.id, with: addresses) }
  func present(_ prompt: TimePrompt) { Dialog.asking(prompt, clock: clock).present(over: window) }

  func chooseDestination(named name: String?, then done: @escaping @MainActor (String?) -> Void) {
    DesktopFiles.chooseDestination(named: name, over: window, then: done)
  }

  /// A file pastes as a file, as its path or, if it is a picture, as that.
  func copy(_ items: [SharedItem], then done: @escaping Done) {
    let files = items.filter { $0.path != nil }.compactMap(\.address)
    let lists = [
      (SharedItem.linkType, files.map { $0 + "\r\n" }.joined()),
      ("x-special/gnome-copied-files", (["copy"] + files).joined(separator: "\n")),
    ]
    let image = items.count == 1 && items[0].isImage ? items[0] : nil
    inBackground(failing: done) {
      let bytes = try? image?.content.readAsFile(limit: CardLimits.imageBytes)
      // Many programs paste a picture only as PNG.
      let other = image.flatMap { $0.type == "image/png" ? nil : $0.content }
      return (bytes, other.flatMap { try? Pixels(path: $0, side: .max, limit: PictureLoader.limit) })
    } then: { bytes, pixels in
      var data = files.isEmpty ? [] : lists.map { (type: $0, bytes: Array($1.utf8)) }
      if let image, let bytes { data.append((image.type, bytes)) }
      Clipboard.copy(text: items.map(\.content).joined(separator: "\n"), data: data, picture: pixels)
      done(.success(true))
    }
  }

  func print(_ items: [SharedItem], titled title: String, then done: @escaping Done) {
    inBackground(failing: done) { () -> Printing.Document in
      guard !items[0].isPaged else { return .file(items[0].content) }
      // An A4 page at 300 dots an inch, and less where that many would fill the memory.
      let side = max(1000, 3500 - 100 * (items.count - 1))
      return .parts(
        try items.map { item in
          guard let path = item.path else { return .text(item.content) }
          return try item.isImage
            ? .picture(Pixels(path: path, side: side, limit: PictureLoader.limit))
            : .text(path.readAsText(limit: Self.printedTextBytes))
        })
    } then: { [window] document in
      Printing.print(document, titled: title, over: window, then: done)
    }
  }

  private func inBackground<T: Sendable>(
    failing done: @escaping Done, _ work: @escaping @Sendable () throws -> T,
    then proceed: @escaping @MainActor (T) -> Void
  ) {
    startThread {
      let result = Result(catching: work)
      MainLoop.run { do { proceed(try result.get()) } catch { done(.failure(Failure(error))) } }
    }
  }
}
