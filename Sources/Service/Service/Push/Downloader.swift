internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcueRemote
internal import PopcueScheduler

/// Has `popcue-push` fetch a message's files, and gives the files that arrived to the message's showing.
struct Downloader {
  let folder: DataFolder
  let runner: TurnRunner
  let transport: Transport
  let vault: FileVault

  func fetch(_ downloads: [Download], serial: Int, message: String) {
    let place = folder.newScratchFolder()
    var fetched: [Download.Role: String] = [:]
    var faults: [Cause] = []
    for download in downloads {
      let path = "\(place)/\(download.role.rawValue)/\(download.name)"
      var order = TransportOrder(.request, WebRequest(getting: download.url), access: download.access)
      order.path = path
      order.limit = download.limit
      order.isFresh = download.isFresh
      transport.perform(order) { [opening = runner.opening] report in
        if let cause = report.cause { faults.append(cause.about(download.name)) } else { fetched[download.role] = path }
        guard fetched.count + faults.count == downloads.count else { return }
        let showing = try? runner.read { _, scheduler in try scheduler.showing(serial: serial) }
        var transformation = Transformation(content: fetched.isEmpty ? nil : showing?.request.content.adding(fetched))
        transformation.faults = faults
        vault.copyFiles(of: transformation) { copied in
          vault.remove(scratch: place)
          runner.feed(in: opening) { try $0.fetched(serial: serial, message: message, copied) }
        }
      }
    }
  }
}

extension Content {
  fileprivate func adding(_ files: [Download.Role: String]) -> Content {
    var content = self
    content.icon = files[.icon] ?? icon
    if let path = files[.attachment] { content.attachments = [.with { $0.path = path }] }
    return content
  }
}
