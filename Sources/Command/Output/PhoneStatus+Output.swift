import PopcueBasics
import PopcueModel
import PopcueTime
import PopcueWire

extension PhoneStatus {
  func jsonView(in zone: Zone) -> Value {
    let messages = items.map { item in
      Value.object([
        "id": item.key.id, "app": item.key.app, "title": item.title, "state": item.state, "at": zone.rfc3339(item.date),
        "reason": item.reason.nonEmpty,
      ])
    }
    let isPaired = url != nil
    return .object([
      "paired": isPaired, "url": url, "after": wait.map { $0.spelling() }, "withdraws": isPaired ? canWithdraw : nil,
      "horizon": horizon.map { $0.spelling() }, "sent-today": isPaired ? sentToday : nil,
      "daily-limit": isPaired ? dailyLimit : nil, "reason": reason.nonEmpty, "messages": messages,
    ])
  }
}

extension PhoneStatus.Item.State {
  var label: String {
    switch self {
    case .waiting: tr("waiting here")
    case .unsent: tr("not sent")
    case .scheduled: tr("on the server")
    case .delivered: tr("on the phone")
    case .unwithdrawn: tr("not withdrawn")
    }
  }
}

extension PhoneCode {
  /// The code for a terminal, with two of its rows on each line. The light squares are drawn, which suits a dark
  /// terminal. `inColour` makes that so on a light one too.
  func drawn(inColour: Bool) -> String {
    let squares = squares
    let blocks = ["█", "▀", "▄", " "]
    return stride(from: 0, to: squares.count, by: 2).map { row in
      let below = squares[min(row + 1, squares.count - 1)]
      let line = zip(squares[row], below).map { blocks[($0 ? 2 : 0) + ($1 ? 1 : 0)] }.joined()
      return inColour ? "\u{1B}[38;5;231;48;5;16m\(line)\u{1B}[0m" : line
    }.joined(separator: "\n")
  }
}
