package import PopcueBasics
package import PopcueModel

/// What a line of a channel's stream says. The names of its fields are ntfy's, where it has them.
package struct RemoteMessage: Record {
  package struct Button: Record {
    package var kind: String = ""
    package var label: String = ""
    /// A link has only its URL.
    package var request: WebRequest = WebRequest()
    package var copiedText: String = ""
    /// Pressing it ends the notification.
    package var clears: Bool = false

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("action", &kind)
      field("label", &label)
      request.map(&field)
      field("value", &copiedText)
      field("clear", &clears)
    }
  }

  package struct File: Record {
    package var name: String = ""
    package var url: String = ""
    package var size: Int?

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("name", &name)
      field("url", &url)
      field("size", &size)
    }
  }

  package var id: String = ""
  package var event: String = ""
  package var topic: String = ""
  /// In seconds, on the server's clock.
  package var time: Int?
  package var sequenceID: String = ""
  package var title: String = ""
  package var text: String = ""
  package var encoding: String = ""
  package var contentType: String = ""
  package var tags: [String] = []
  package var priority: Int = 3
  package var link: String = ""
  package var icon: String = ""
  package var buttons: [Button] = []
  package var attachment: File?

  /// How long before the stream opened it was published. The server has no say in this, or in the next two.
  package var age: Span?
  /// Why it cannot be shown.
  package var fault: Cause?
  /// It was among the oldest of a backlog that is over the limit, and only its id is left.
  package var isSurplus: Bool = false

  package init() {}

  package init(id: String, fault: Cause) {
    self.id = id
    self.fault = fault
  }

  package var isWithdrawal: Bool { event == "message_clear" || event == "message_delete" }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("event", &event)
    field("topic", &topic)
    field("time", &time)
    field("sequence_id", &sequenceID)
    field("title", &title)
    field("message", &text)
    field("encoding", &encoding)
    field("content_type", &contentType)
    field("tags", &tags)
    field("priority", &priority, default: 3)
    field("click", &link)
    field("icon", &icon)
    field("actions", &buttons)
    field("attachment", &attachment)
    field("popcue-age", &age)
    field("popcue-fault", &fault)
    field("popcue-surplus", &isSurplus)
  }
}
