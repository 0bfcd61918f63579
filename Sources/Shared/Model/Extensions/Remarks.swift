package import PopcueBasics

/// What Popcue ignored in a manifest or in an extension's output, in words for the extension's author.
package struct Remarks: Sendable {
  private static let mostKept = 8
  /// Keys that share this many first letters are taken for forms of one word, as `Category` and `Categories` are.
  private static let stemLength = 5

  package private(set) var all: [String] = []

  package init() {}

  /// The remarks as a cause, which `popcue extensions` shows. `nil` if nothing was ignored.
  package var cause: Cause? { all.isEmpty ? nil : Cause(.extensionPartlyIgnored, detail: all.joined(separator: " ")) }

  /// Adds a remark, unless it is a duplicate or there are enough remarks already.
  package mutating func add(_ remark: String) {
    if all.count < Self.mostKept, !all.contains(remark) { all.append(remark) }
  }

  package mutating func add(_ others: Remarks) {
    for remark in others.all { add(remark) }
  }

  /// Notes each of `keys` that is not `known`. A key that starts with `X-` is the author's own, and gets no remark.
  package mutating func check(_ keys: some Sequence<String>, among known: [String], at place: String? = nil) {
    let unknown = keys.filter { !known.contains($0) && !$0.lowercased().hasPrefix("x-") }
    for key in unknown.sorted().prefix(Self.mostKept) {
      let stem = key.lowercased().prefix(Self.stemLength)
      let meant = key.nearest(among: known) ?? known.first { $0.lowercased().prefix(Self.stemLength) == stem }
      let advice = meant.map { " " + tr("Did you mean \($0.quoted)?") } ?? ""
      let remark = tr("unknown key \(key.quoted).") + advice
      add(place.map { tr("\($0): \(remark)") } ?? remark)
    }
  }

  /// Notes the first key in `value`, at any depth, that only a strict reading as `type` refuses.
  package mutating func check<T: ValueConvertible>(_ value: Value?, as type: T.Type, at place: String) {
    guard let value, value != .null, (try? T(value, strict: false)) != nil,
      let failure = Failure.catching({ _ = try T(value, strict: true) })
    else { return }
    add(failure.at(place).description)
  }
}

extension Cause {
  /// Adds the remarks to the cause of an extension that stopped or timed out, since what was ignored may be why no
  /// reply came.
  package func adding(_ remarks: Remarks) -> Cause {
    guard let ignored = remarks.cause?.detail, code == .extensionStopped || code == .extensionTimedOut else {
      return self
    }
    return Cause(code, detail: [detail.nonEmpty, ignored].compactMap { $0 }.joined(separator: "; "), number: number)
  }

  /// This cause for an extension that has already replied, so that its exit is not reported as a failure to reply.
  package var afterAnswer: Cause {
    code == .extensionStopped ? Cause(.extensionLeft, detail: detail, number: number) : self
  }
}
