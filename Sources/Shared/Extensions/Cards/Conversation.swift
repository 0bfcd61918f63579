package import PopcueBasics
package import PopcueFiles
package import PopcueModel
internal import PopcueSystem

/// An extension that a window runs, on a thread of its own, so that nothing it does holds the window up.
package final class Conversation: Sendable {
  package enum News: Sendable {
    /// With its folder, which stays until the conversation is stopped.
    case started(folder: String)
    case said(CardMessage)
    /// It has exited, or has been killed for a fault.
    case ended(Cause)
  }

  /// Where extensions run.
  package struct Setting: Sendable {
    package let environment: [String: String]
    package let data: DataFolder

    package init(environment: [String: String], data: DataFolder) {
      self.environment = environment
      self.data = data
    }
  }

  private enum Order {
    case send(HostEvent, values: [String: Value])
    case timeOut(missed: String)
    case stop

    var isStop: Bool { if case .stop = self { true } else { false } }
  }

  /// How long what the user did may lie unread.
  private static let stall: Span = .seconds(10)
  private static let open = Locked<[ObjectIdentifier: Conversation]>([:])

  private let orders: Mailbox<Order>
  private let setting: Setting

  /// `report` is called on the conversation's thread.
  package init(_ manifest: Manifest, in setting: Setting, report: @escaping @Sendable (News) -> Void) throws {
    orders = try Mailbox()
    self.setting = setting
    Self.open.withLock { $0[ObjectIdentifier(self)] = self }
    startThread { [self] in
      run(manifest, report: report)
      Self.open.withLock { $0[ObjectIdentifier(self)] = nil }
    }
  }

  /// Before the host exits, so that each has its moment to stop and leaves no folder.
  package static func finishAll() {
    for conversation in open.withLock(\.values) { conversation.stop() }
    let deadline = SystemClock.uptime + .seconds(3)
    while !open.withLock(\.isEmpty), SystemClock.uptime < deadline { SystemClock.pause(.milliseconds(5)) }
  }

  package func send(_ event: HostEvent, values: [String: Value]) { orders.post(.send(event, values: values)) }
  /// Ends it with the cause of its silence. `missed` says what did not come.
  package func timeOut(_ missed: String) { orders.post(.timeOut(missed: missed)) }
  package func stop() { orders.post(.stop) }

  private func run(_ manifest: Manifest, report: (News) -> Void) {
    let process: ExtensionProcess
    do { process = try ExtensionProcess(manifest, environment: setting.environment, data: setting.data) } catch {
      return report(.ended(error))
    }
    report(.started(folder: process.folders.work))
    do {
      try converse(with: process, report: report)
      process.finish()
    } catch {
      process.kill()
      report(.ended(error))
      // The last card's pictures may be in its folder.
      while !orders.takeAll().contains(where: \.isStop) {
        awaitReadiness(reading: [orders.descriptor], timeout: nil)
      }
    }
    withExtendedLifetime(process) {}
  }

  private func converse(with process: ExtensionProcess, report: (News) -> Void) throws(Cause) {
    var check: (deadline: Span, sent: Int)?
    while true {
      let taken = orders.takeAll()
      for order in taken {
        if case .timeOut(let missed) = order, !taken.contains(where: \.isStop) { throw process.timeOut(missed) }
        guard case .send(let event, let values) = order else { return }
        process.send(event.written(values: values))
        if case .control = event, check == nil { check = (SystemClock.uptime + Self.stall, process.sentCount) }
      }
      if let (deadline, sent) = check, SystemClock.uptime >= deadline {
        guard process.readCount >= sent else { throw Cause(.extensionStalled) }
        check = process.readCount < process.sentCount ? (SystemClock.uptime + Self.stall, process.sentCount) : nil
      }
      let deadline = check?.deadline ?? SystemClock.uptime + .days(1)
      guard let line = try process.next(until: deadline, orFor: [orders.descriptor]) else { continue }
      report(.said(try CardMessage(keepingFilesOf: line, from: process.folders, in: setting.data)))
    }
  }
}

extension CardMessage {
  /// The files that it hands back are moved out of the extension's folder, which is about to go.
  package init(keepingFilesOf line: Value, from folders: ExtensionFolders, in data: DataFolder = DataFolder())
    throws(Cause)
  {
    do {
      try self.init(line, in: folders)
      let kept = data.newScratchFolder()
      returned = try returned?.enumerated().map { index, item in
        guard let path = item.path else { return item }
        let real = try Files.resolved(path).required(tr("'complete': there is no file \(path.quoted)"))
        guard real.hasPrefix((Files.resolved(folders.work) ?? folders.work) + "/") else { return item }
        try Files.makeFolder("\(kept)/\(index)")
        let moved = SharedItem(path: "\(kept)/\(index)/\(path.lastPathPiece)", type: item.type)
        try Files.move(real, to: moved.content)
        return moved
      }
    } catch {
      throw Cause(.extensionNonsense, detail: Failure(error).description)
    }
  }
}
