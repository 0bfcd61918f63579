package import PopcueBasics
package import PopcueModel

// What the service and `popcue-push` say to each other. Both come from one build, so it may change.

package struct TransportOrder: Record {
  package enum Task: String, NamedCase {
    /// Follow the channel until cancelled, on a stream that it may share with others.
    case follow
    /// Make the request and, given a path, save what comes there.
    case request
    /// Make a request of an ntfy server, and report what it answers in JSON.
    case call
    /// Poll an ntfy topic, and report the sequence ids of its messages.
    case list
    /// Draw the text as a QR code.
    case drawCode
    case makeKeys, cancel
  }

  package var number: Int = 0
  package var task: Task = .cancel
  package var channel: Channel?
  package var request: WebRequest?
  package var access: ServerAccess?
  package var path: String?
  package var limit: Int?
  package var text: String = ""
  /// The file may not be on the server quite yet.
  package var isFresh: Bool = false

  package init() {}

  package init(_ task: Task) {
    self.task = task
  }

  package init(_ task: Task, _ request: WebRequest, access: ServerAccess?) {
    self.task = task
    self.request = request
    self.access = access
  }

  package mutating func map(_ field: inout FieldMap) {
    field("number", &number)
    field.always("task", &task)
    field("channel", &channel)
    field("request", &request)
    field("access", &access)
    field("path", &path)
    field("limit", &limit)
    field("text", &text)
    field("fresh", &isFresh)
  }
}

package struct TransportReport: Record {
  package enum Event: String, NamedCase {
    /// These two carry the point from which to take the stream up again.
    case opened, passed
    case message
    /// All that the server had kept has been reported, for a channel that needs to know.
    case caughtUp

    /// The stream is down, and will be tried again. With `refused`, that is unlikely to help.
    case lost, refused
    /// An order other than `follow` has ended: well, unless there is a cause.
    case done
  }

  /// That of the order.
  package var number: Int = 0
  package var event: Event = .done
  package var since: Int?
  package var message: RemoteMessage?
  package var keys: PushKeys?
  package var answer: Value?
  package var ids: [String] = []
  /// The rows of a QR code, with `1` for a dark square and `0` for a light one.
  package var code: [String] = []
  package var cause: Cause?

  package init() {}

  package init(_ event: Event, since: Int? = nil, cause: Cause? = nil) {
    self.event = event
    self.since = since
    self.cause = cause
  }

  package mutating func map(_ field: inout FieldMap) {
    field("number", &number)
    field.always("event", &event)
    field("since", &since)
    field("message", &message)
    field("keys", &keys)
    field("answer", &answer)
    field("ids", &ids)
    field("code", &code)
    field("cause", &cause)
  }
}
