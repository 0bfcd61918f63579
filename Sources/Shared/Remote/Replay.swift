internal import PopcueBasics
internal import PopcueModel

/// Holds what a server replays of its cache until all of that has come. It comes oldest first, and of a topic that is
/// over its limit the newest are to be kept.
package struct Replay {
  /// Past this it is passed on as it is, so that a server cannot fill the memory.
  private static let mostBytes = 16 << 20

  private var topics: [String: ArraySlice<RemoteMessage>] = [:]
  private var byteCount = 0

  package init() {}

  package var isEmpty: Bool { topics.isEmpty }
  package var isLong: Bool { byteCount > 4 << 10 }
  package var isFull: Bool { byteCount > Self.mostBytes }

  /// Those for which the order within a second matters: they are over the limit, or a sequence has two in one second.
  package var topicsToOrder: [String] {
    topics.filter { _, messages in
      let moments = Set(messages.map { "\($0.time ?? 0) \($0.sequenceID.nonEmpty ?? $0.id)" })
      return messages.count > Limits.messagesAtOnce || moments.count < messages.count
    }.keys.sorted()
  }

  /// Returns what is left of the message that it has pushed out, if it has. It keeps more than the limit for now,
  /// since which are the newest is known only once they are in order.
  package mutating func hold(_ message: RemoteMessage) -> RemoteMessage? {
    topics[message.topic, default: []].append(message)
    byteCount += message.cbor.count
    guard topics[message.topic]?.count ?? 0 > 2 * Limits.messagesAtOnce, let oldest = topics[message.topic]?.popFirst()
    else { return nil }
    byteCount -= oldest.cbor.count
    return oldest.asSurplus
  }

  /// Puts a topic's messages in the order of these ids.
  package mutating func order(_ topic: String, as ids: [String]) {
    let places = Dictionary(zip(ids, 0...)) { first, _ in first }
    topics[topic]?.sort { ($0.time ?? 0, places[$0.id] ?? .max) < ($1.time ?? 0, places[$1.id] ?? .max) }
  }

  package mutating func takeAll() -> [RemoteMessage] {
    defer { self = Replay() }
    let lists = topics.sorted { $0.key < $1.key }.map(\.value)
    return lists.flatMap { $0.dropLast(Limits.messagesAtOnce).map(\.asSurplus) }
      + lists.flatMap { $0.suffix(Limits.messagesAtOnce) }.sorted { $0.time ?? 0 < $1.time ?? 0 }
  }
}

extension RemoteMessage {
  fileprivate var asSurplus: RemoteMessage { .with { ($0.id, $0.topic, $0.isSurplus) = (id, topic, true) } }
}
