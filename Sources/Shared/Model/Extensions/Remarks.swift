package import PopcueBasics

/// What Popcue ignored in a manifest or in an extension's answers, in words for the extension's author.
package struct Remarks: Sendable {
  private static let mostKept = 8
  /// Keys that share this many first letters are taken for forms of one word, as `Category` and `Categories` are.
  private static let stemLength = 5

  package private(set) var all: [String] = []

  package init() {}

  /// For `popcue extensions`. `nil` if nothing was ignored.
  package var cause: Cause? { all.isEmpty ? nil : Cause(.extensionPartlyIgnored, detail: all.joined(separator: " ")) }

  /// A remark that is there already is left out, and so are all but the first few.
  package mutating func add(_ remark: String) {
    if all.count < Self.mostKept, !all.contains(remark) { all.append(remark) }
  }

  package mutating func add(_ others: Remarks) {
    for remark in others.all { add(remark) }
  }

  /// Notes each of `keys` that is not `known`. One that starts with `X-` is the author's own.
  package mutating func check(_ keys: some Sequence<String>, among known: [String], at place: String? = nil) {
    let unknown = keys.filter { !known.contains($0) && !$0.lowercased().hasPrefix("x-") }
    for key in unknown.sorted().prefix(Self.mostKept) {
      let stem = key.lowercased().prefix(Self.stemLength)
      let meant = key.nearest(among: known) ?? known.first { $0.lowercased().prefix(Self.stemLength) == stem }
      let advice = meant.map { " Did you mean \($0.quoted)?" } ?? ""
      add("\(place.map { $0 + ": " } ?? "")unknown key \(key.quoted).\(advice)")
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
  /// The same, followed by what was ignored, which may be why no answer came.
  package func adding(_ remarks: Remarks) -> Cause {
    guard let ignored = remarks.cause?.detail, code == .extensionStopped || code == .extensionTimedOut else {
      return self
    }
    return Cause(code, detail: [detail.nonEmpty, ignored].compactMap { $0 }.joined(separator: "; "), number: number)
  }

  /// The same for an extension that has answered already, so that its exit is not put down to silence.
  package var afterAnswer: Cause {
    code == .extensionStopped ? Cause(.extensionLeft, detail: detail, number: number) : self
  }
}
