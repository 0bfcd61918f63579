import Foundation
internal import PopcueBasics
internal import PopcueModel

extension String {
  /// As `String(format:)`, but a translation whose placeholders do not suit the arguments cannot crash it.
  ///
  /// A placeholder that has no argument stays as it is.
  package func formatted(with arguments: [Any]) -> String {
    var next = 0
    return fillingPlaceholders(letters: "@dDiuUoxXfFeEgGs") { placeholder in
      let index = placeholder.index ?? next
      next += 1
      guard arguments.indices.contains(index) else { return "%\(placeholder.flags)\(placeholder.letter)" }
      return placeholder.formatting(arguments[index]) ?? "\(arguments[index])"
    }
  }
}

extension Placeholder {
  /// `nil` unless both it and the argument are numeric.
  fileprivate func formatting(_ argument: Any) -> String? {
    let layout = (flags.splitOnce(at: "$")?.tail ?? flags).filter { !$0.isLetter }
    guard !"@s".contains(letter), let number = argument as? NSNumber,
      layout.wholeMatch(of: /[-+#0]*[0-9]{0,2}(\.[0-9]{0,2})?/) != nil
    else { return nil }
    if "fFeEgG".contains(letter) { return String(format: "%\(layout)\(letter)", number.doubleValue) }
    let conversion = "DU".contains(letter) ? letter.lowercased() : String(letter)
    return String(format: "%\(layout)ll\(conversion)", number.int64Value)
  }
}
