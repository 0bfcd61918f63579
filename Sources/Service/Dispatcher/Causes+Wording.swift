internal import PopcueBasics
package import PopcueModel
internal import PopcueTime

// The store holds causes as codes. They are put into English on the way to a caller, for the programs that read
// `reason`. Popcue's own programs word the cause again, in the person's language.

extension HistoryEntry {
  /// The entry as callers get it, with its cause and faults put into words as its `reason`.
  package var worded: HistoryEntry {
    var entry = self
    entry.reason = untranslated { reasonInWords }
    return entry
  }
}

extension Receipt {
  /// The receipt as callers get it, with its cause put into words as its `reason`.
  var worded: Receipt {
    var receipt = self
    receipt.reason = untranslated { reasonInWords }
    return receipt
  }
}
