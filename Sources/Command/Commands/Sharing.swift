import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests

// `share`.
extension Context {
  func share() throws -> ExitStatus {
    let texts = options.given.filter { $0.option == .text }.map { SharedItem(text: $0.value) }
    try require(!operands.isEmpty || !texts.isEmpty, tr("there is nothing to share. Give a FILE, a URL, - or --text."))
    try require(!texts.contains { $0.content.isEmpty }, tr("--text is empty"))
    var order = ShareOrder(items: try texts + operands.map(SharedItem.init(operand:)))
    order.subject = options[.title] ?? ""
    let window = try ShareWindow(order)
    while true {
      if let event = try window.read().last { return try conclude(event) }
    }
  }

  private func conclude(_ event: ShareOrder.Event) throws -> ExitStatus {
    let isCompleted = event.kind == .completed
    if wantsJSON {
      try printIfJSON([
        "activity": event.activity ?? Value.null, "completed": isCompleted, "items": event.items,
        "reason": event.reason.nonEmpty,
      ])
    } else if isCompleted {
      for line in [event.activity ?? ""] + event.items.map(\.content) { try Output.print(exactly: line) }
    } else if let activity = event.activity {
      say(
        event.reason.isEmpty
          ? tr("\(activity.quoted) was cancelled") : tr("\(activity.quoted) was cancelled: \(event.reason)"))
    }
    return isCompleted ? .done : .dismissed
  }
}
