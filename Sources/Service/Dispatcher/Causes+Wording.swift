internal import PopcueBasics
package import PopcueModel
internal import PopcueTime

// The store holds causes as codes. They are put into words on the way to a caller.

extension HistoryEntry {
  /// The entry as callers get it, with its cause and faults put into words as its `reason`.
  package var worded: HistoryEntry {
    var entry = self
    entry.reason = ([cause] + faults).compactMap { $0?.inWords.nonEmpty }.joined(separator: "; ")
    return entry
  }
}

extension Receipt {
  /// The receipt as callers get it, with its cause put into words as its `reason`.
  var worded: Receipt {
    var receipt = self
    receipt.reason = cause?.inWords ?? ""
    return receipt
  }
}
