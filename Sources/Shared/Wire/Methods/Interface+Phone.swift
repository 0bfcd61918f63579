package import PopcueBasics
package import PopcueModel

// The methods for the person's phone.
extension Interface {
  package static let pairPhone: Method<SubscriptionOrder, PhoneStatus> = .init(name: "PairPhone")
  package static let phone: Method<PhoneChange, PhoneStatus> = .init(name: "Phone")
  package static let phoneCode: Method<PhoneCodeOrder, PhoneCode> = .init(name: "PhoneCode")
}

/// What to do with the pairing. With nothing set, the call only asks for its state.
package struct PhoneChange: Record {
  package var wait: Span?
  package var isTest: Bool = false
  package var isOff: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("after", &wait)
    field("test", &isTest)
    field("off", &isOff)
  }
}

package struct PhoneCodeOrder: Record {
  /// The code is to hold the link that opens ntfy's Android app, and not the topic's URL.
  package var isForAndroid: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("android", &isForAndroid)
  }
}

/// A QR code that leads a phone to its topic.
package struct PhoneCode: Record {
  /// What the code holds.
  package var text: String = ""
  /// Its rows, with `1` for a dark square and `0` for a light one.
  package var rows: [String] = []

  package init() {}

  /// Whether each square is dark, row by row, within the light margin that a camera needs.
  package var squares: [[Bool]] {
    let margin = [Bool](repeating: false, count: 4)
    let blank = margin.map { _ in [Bool](repeating: false, count: rows.count + 2 * margin.count) }
    return blank + rows.map { margin + $0.map { $0 == "1" } + margin } + blank
  }

  package mutating func map(_ field: inout FieldMap) {
    field("text", &text)
    field("rows", &rows)
  }
}
