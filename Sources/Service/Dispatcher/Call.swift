package import PopcueBasics
package import PopcueSystem

/// A call as a transport hands it over.
package struct Envelope {
  let caller: any Caller
  /// The open files that came with the call, by their names.
  let files: [String: OpenFile]
  let input: () throws -> Value
  let reply: (Result<Value, Failure>) -> Void

  package init(
    from caller: any Caller, files: [String: OpenFile], input: @escaping () throws -> Value,
    reply: @escaping (Result<Value, Failure>) -> Void
  ) {
    self.caller = caller
    self.files = files
    self.input = input
    self.reply = reply
  }
}

/// A call that is being served, whose reply may come later.
package struct Call<Output: Record> {
  let envelope: Envelope
  let runner: any SchedulerRunner
  let isSandboxed: Bool
  /// Takes out of the reply what this caller may not see.
  let conceal: (inout Output) -> Void

  var caller: any Caller { envelope.caller }
  package var files: [String: OpenFile] { envelope.files }

  /// Returns the regular file of this name that came with the call. Throws if the file is missing or too large.
  package func file(named name: String, limit: Int) throws -> OpenFile {
    let file = try files[name].required(tr("the file \(name.quoted) is missing"))
    try file.requireRegular(limit: limit)
    return file
  }

  package func reply(_ output: Output) {
    var output = output
    conceal(&output)
    envelope.reply(.success(output.value))
  }

  package func reply(_ result: Result<Output, Failure>) {
    switch result {
    case .success(let output): reply(output)
    case .failure(let failure): refuse(failure)
    }
  }

  package func refuse(_ failure: Failure) {
    envelope.reply(.failure(failure))
  }

  /// Replies once the commits so far are on the disk.
  package func replyOnceSynced(_ output: Output) {
    runner.afterSync { failure in
      if let failure { refuse(failure) } else { reply(output) }
    }
  }
}
