internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueStore

/// Gives a showing the result of its extension or its downloads.
struct Transformations {
  let store: any ShowingReader
  let mover: ShowingMover
  let showings: Showings
  let apps: AppRegistry
  let history: HistoryLog
  let turn: Turn

  /// Applies an extension's result. A showing that has stopped waiting stays as it is, so that nothing is shown twice.
  func end(serial: Int, with transformation: Transformation) throws {
    guard var showing = try store.showing(serial: serial), showing.life.stage == .transforming else { return }
    guard !transformation.isDropped else {
      return try mover.retire(showing, as: .suppressed, because: Cause(.droppedByExtension))
    }
    try apply(transformation, to: &showing)
    try showings.moveOn(showing)
  }

  /// Applies a message's downloaded files. A message that updated a popup did not wait for them, so that popup is
  /// updated again.
  func fetched(serial: Int, message: String, _ transformation: Transformation) throws {
    guard var showing = try store.showing(serial: serial), showing.request.nonce == message else { return }
    try apply(transformation, to: &showing)
    if !showing.request.content.attachments.isEmpty {
      showing.request.actions.removeAll { $0.id == Translation.attachmentButtonID }
    }
    switch showing.life.stage {
    case .transforming: try showings.moveOn(showing)
    case .shown, .queued: try transformation.content == nil ? mover.save(showing) : mover.move(showing, .enqueue)
    default: try mover.save(showing)
    }
  }

  /// Gives a showing its new content, and records any faults. Content that is not valid is passed over.
  private func apply(_ transformation: Transformation, to showing: inout Showing) throws {
    var faults = transformation.faults
    if let content = transformation.content {
      var request = showing.request
      request.content = content
      request.fileFolder = transformation.fileFolder ?? request.fileFolder
      if let failure = untranslated({ Failure.catching(request.validate) }) {
        faults.append(Cause(.extensionNonsense, detail: failure.description))
      } else {
        showing.request = try apps.screen(request)
      }
    }
    try history.amend(showing.serial) { [content = showing.request.content] entry in
      entry.describe(content)
      entry.faults += faults
    }
  }
}
