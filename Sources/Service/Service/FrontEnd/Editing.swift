internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueWire

/// `Edit`. Files that it names are copied first, so that the change itself is one turn.
struct Editing {
  let runner: TurnRunner
  let vault: FileVault
  let queue: CallQueue

  func edit(_ edit: RequestEdit, call: Call<Receipt>) throws {
    let old = try runner.turn(needsDisk: true) { try $0.request(edit.key) }
    let new = try edit.applied(to: old)
    try new.content.requireSendableHints()
    guard !Set(new.content.files.map(\.path)).isSubset(of: old.content.files.map(\.path)) else {
      return try commit(edit, copies: nil, call: call)
    }
    queue.hold(call.caller)
    vault.copyFiles(of: [new], opened: call.message.files) { result in
      if let failure = Failure.catching({ try commit(edit, copies: result.get()[0], call: call) }) {
        call.refuse(failure)
        vault.remove(folders: [try? result.get()[0].fileFolder].compactMap { $0 })
      }
      queue.release(call.caller)
    }
  }

  private func commit(_ edit: RequestEdit, copies: Request?, call: Call<Receipt>) throws {
    call.reply(try runner.turn(needsDisk: true) { try $0.edit(edit, takingFilesOf: copies) }, syncedBy: runner)
  }
}
