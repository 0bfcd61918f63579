package import PopcueBasics
package import PopcueModel

extension Span {
  /// The shortest spelling that reads back as the same span. Days are left as hours unless `usingDays`.
  package func spelling(usingDays: Bool = true) -> String {
    var rest = microseconds
    var text = ""
    for (name, size) in [("d", Span.days(1)), ("h", .hours(1)), ("m", .minutes(1)), ("s", .seconds(1))] {
      guard rest >= size.microseconds, usingDays || name != "d" else { continue }
      text += "\(rest / size.microseconds)\(name)"
      rest %= size.microseconds
    }
    if rest > 0 { text += rest.isMultiple(of: 1000) ? "\(rest / 1000)ms" : "\(Double(rest) / 1000)ms" }
    return text.nonEmpty ?? "0s"
  }
}

extension CalendarSpan {
  /// The shortest spelling that reads back the same: `1mo`, `2d`, `48h`.
  package func spelling() -> String {
    let whole = (months > 0 ? "\(months)mo" : "") + (days > 0 ? "\(days)d" : "")
    return whole + (rest == .zero && !whole.isEmpty ? "" : rest.spelling(usingDays: false))
  }

  /// `1 month`, `2 days`, `48 hours`.
  package var inWords: String {
    let hours = Int(rest.seconds / 3600)
    let parts = [
      months > 0 ? months.counting("month") : nil, days > 0 ? days.counting("day") : nil,
      rest == .zero ? nil : rest == .hours(hours) ? hours.counting("hour") : rest.inWords,
    ]
    return parts.compactMap { $0 }.joined(separator: " ")
  }
}
