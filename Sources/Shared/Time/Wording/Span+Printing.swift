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

  /// The spelling with the units of the person's language: `1h30m`, or in French `1 h 30 min`.
  package var abbreviated: String { spelling().withLocalUnits }
}

extension CalendarSpan {
  /// The shortest spelling that reads back the same: `1mo`, `2d`, `48h`.
  package func spelling() -> String {
    let whole = (months > 0 ? "\(months)mo" : "") + (days > 0 ? "\(days)d" : "")
    return whole + (rest == .zero && !whole.isEmpty ? "" : rest.spelling(usingDays: false))
  }

  /// The spelling with the units of the person's language.
  package var abbreviated: String { spelling().withLocalUnits }

  /// `1 month`, `2 days`, `48 hours`.
  package var inWords: String { writtenOut(ifUnderASecond: tr("a moment")) { $0.inWords($1) } }

  /// As ``inWords``, but never translated, for a spelling that is suggested.
  package var spellingInFull: String { writtenOut(ifUnderASecond: "a moment") { $0.spelling($1) } }

  private func writtenOut(ifUnderASecond moment: String, _ words: (SpanUnit, Int) -> String) -> String {
    var parts: [String] = []
    if months > 0 { parts.append(words(.month, months)) }
    if days > 0 { parts.append(words(.day, days)) }
    if rest != .zero {
      let hours = Int(rest.seconds / 3600)
      let smaller: [String] =
        rest == .hours(hours) ? [words(.hour, hours)] : rest.largestParts.map { words($0.unit, $0.count) }
      parts += smaller.isEmpty ? [moment] : smaller
    }
    return parts.joined(separator: " ")
  }
}

extension String {
  /// The spelling of a length, with the units of the person's language.
  package var withLocalUnits: String {
    guard isTranslated else { return self }
    let amounts = split(whereSeparator: \.isLetter)
    return zip(amounts, split { !$0.isLetter }).map { amount, unit in
      switch unit {
      case "mo": tr("\(amount)mo", context: "months")
      case "d": tr("\(amount)d", context: "days")
      case "h": tr("\(amount) h")
      case "m": tr("\(amount) min")
      case "s": tr("\(amount) s")
      default: "\(amount) \(unit)"
      }
    }.joined(separator: " ")
  }
}
