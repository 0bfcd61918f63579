internal import PopcueBasics
package import PopcueModel
internal import PopcueTime

// The store holds causes as codes. They are put into words on the way to a caller.

extension HistoryEntry {
  /// As callers get it.
  package var worded: HistoryEntry {
    var entry = self
    entry.reason = ([cause] + faults).compactMap { $0?.inWords.nonEmpty }.joined(separator: "; ")
    return entry
  }
}

extension Receipt {
  /// As callers get it.
  var worded: Receipt {
    var receipt = self
    receipt.reason = cause?.inWords ?? ""
    return receipt
  }
}
