internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem

extension DataFolder {
  /// Keeps a request, durably and with copies of its files, for the service to take in when it next runs.
  func leaveInInbox(_ request: Request, files: [String: OpenFile]) throws -> Receipt {
    var pending = Pending()
    pending.request = request
    pending.request.created = request.created ?? SystemClock.now
    if request.key.id.isEmpty { pending.request.key.id = request.madeUpID(length: 6) }
    try Files.makeFolder(inbox)
    let path = newInboxFile()
    try pending.request.content.copyFiles(files, into: Self.filesOfInboxFile(path))
    try Files.replace(path, with: ImportItem.with { $0.pending = pending }.cbor, durably: true)
    return .with {
      $0.key = pending.key
      $0.status = .queued
      $0.reason = tr("no desktop is up yet")
      $0.mark = HistoryMark(before: 0)
    }
  }
}
