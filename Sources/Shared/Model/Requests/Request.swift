package import PopcueBasics

/// Everything that a caller asks for.
package struct Request: Record {
  package var key: Key = Key()
  package var content: Content = Content()
  package var schedule: Schedule = Schedule()
  /// The request's own buttons, which come before those of its category.
  package var actions: [Action] = []
  /// A URL that the default action opens.
  package var link: String?
  /// The name of the list that the request is in, or empty.
  package var list: String = ""
  /// Shell commands, by the name of the answer that runs them.
  package var commands: [String: String] = [:]
  package var workingFolder: String = ""
  package var searchPath: String = ""
  /// Apple's rules apply: the app needs permission, and a replacement alerts again.
  package var needsAuthorization: Bool = false
  /// The request is a question, which a click on the popup's body does not answer.
  package var isQuestion: Bool = false
  /// A caller waits for the answer.
  package var isAwaited: Bool = false
  /// What goes unanswered is sent to the person's phone, if one is paired.
  package var goesToPhone: Bool = false
  /// What the phone gets in place of a title that is a command line, since that may hold a password.
  package var phoneTitle: String = ""
  /// When the caller made the request, if that was before the service received it.
  package var created: Instant?
  /// Random letters from which a missing id is made, so that a call that is retried gets the same id.
  package var nonce: String = ""
  /// The folder in the store that holds the copies of the request's files. Only the service sets this.
  package var fileFolder: String?
  /// The line of a synced file that the request came from. Only a sync or an import sets this.
  package var origin: SyncOrigin?
  /// The date that the request fired for, once it has fired. Its snoozes and nags keep that date. Only the service sets
  /// this.
  package var occurrence: Instant?
  /// For a cycle that has fired, the position of the step that has ended. Only the service sets this.
  package var endedStep: Int?
  /// The request is the early warning of ``occurrence``. Only the service sets this.
  package var isWarning: Bool = false
  /// Whether the app is started for the response, even if it has never attached. If the sender does not say, any app
  /// that can be started is.
  package var startsApp: Bool?
  /// Set if the request comes from a calendar. Only the service sets this.
  package var event: RemindedEvent?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.openToSandboxes { field in
      key.map(&field)
      field("actions", &actions)
      field("link", &link)
      field("needs-authorization", &needsAuthorization)
      field("question", &isQuestion)
      field("awaited", &isAwaited)
      field("created", &created)
      field("nonce", &nonce)
      field("starts-app", &startsApp)
    }
    content.map(&field)
    schedule.map(&field)
    field("list", &list)
    field("phone", &goesToPhone)
    field("phone-title", &phoneTitle)
    field("on", &commands)
    field("folder", &workingFolder)
    field("path", &searchPath)
    field("file-folder", &fileFolder)
    field("synced", &origin)
    field("occurrence", &occurrence)
    field("ended-step", &endedStep)
    field("warning", &isWarning)
    field("event", &event)
  }

  /// Whether the request wakes a suspended machine.
  package var wakesMachine: Bool { schedule.wakes || content.isAlarm }

  /// Whether the app gets a response when the person answers.
  package func owesResponse(to app: App) -> Bool { needsAuthorization || startsApp == true || app.takesResponses }

  /// The request's own actions, then its category's. A reminder's actions are arranged by ``arrangedForReminder(_:)``.
  package func actions(with category: Category?) -> [Action] {
    var own = actions
    // A passer-by at a locked screen must not be able to change anything in the user's name, or to copy a code.
    for index in own.indices where schedule.trigger == .push || own[index].mayFail {
      own[index].requiresUnlock = true
    }
    let all = own + (category?.actions ?? []).filter { action in !actions.contains { $0.id == action.id } }
    return fittedToAlarmOrCycle(isReminder ? arrangedForReminder(all) : all)
  }

  /// The request's early warning of the occurrence at `date`. A warning can open links, but answers nothing and runs
  /// nothing.
  package func warning(of date: Instant?) -> Request {
    var warning = self
    warning.isWarning = true
    warning.occurrence = date
    warning.actions.removeAll(where: \.target.isEmpty)
    warning.commands = [:]
    warning.content.category = ""
    warning.content.badge = nil
    warning.content.isAlarm = false
    warning.schedule.wakes = false
    warning.schedule.nag = nil
    warning.schedule.lateLimit = nil
    warning.isQuestion = false
    warning.isAwaited = false
    return warning
  }

  /// Whether the request can be stored as it is: it has no files to copy, needs nothing of the machine and is not shown
  /// at once.
  package var isPlain: Bool {
    !schedule.trigger.isImmediate && schedule.trigger.region == nil && !schedule.wakes && content.files.isEmpty
  }

  /// A readable id: the title's first words and the first `length` letters of the nonce.
  package func madeUpID(length: Int) -> RequestID {
    let words = content.title.prefix(40).lowercased().utf8.split { !$0.isLetterOrDigit }
    let stem = words.prefix(2).map { String(decoding: $0.prefix(10), as: UTF8.self) }
    return RequestID((stem + [String(nonce.prefix(length))]).joined(separator: "-"))
  }
}
