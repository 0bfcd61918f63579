internal import PopcueBasics

/// What is looked up for every new request, and what adding one does not change. An import then asks once a turn.
///
/// Any other write outdates it, and so does the end of the transaction.
struct Memo {
  var knownApp: Identifier?
  var latestSerial: Int?
  var hasNoOrders: Bool = false
  /// The store's count of changes for which it holds.
  var changeCount: Int
}
