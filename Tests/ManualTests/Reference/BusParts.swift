import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueTestSupport
import PopcueTime
import PopcueWire

/// The methods, signals, errors and causes of the bus interface.
enum BusParts {
  static func all() throws -> [String: Generator.Part] {
    // Swift cannot list the static members of `Interface`, so their declarations are read from the source.
    let source = try Checkout.paths(in: "Sources/Shared/Wire").map(Checkout.text).joined()
    let methods = source.matches(of: /: Method<(\w+), (\S+)> = \.init\(\s*name: "(\w+)"/)
    let signals = source.matches(of: /: Signal<(\w+)> = \.init\(\s*name: "(\w+)"/)
    let box = try Sandbox()
    try box.run("popcue list")
    let served = try servedMethods(on: Interface.endpoint.name, in: box)
    try require(Set(methods.map { String($0.3) }) == served, "not every method's declaration was found")
    let open = try servedMethods(on: Interface.sandboxName, in: box)
    return [
      "methods": { meanings in
        let rows = try methods.filter { meanings.describes(String($0.3)) }.map {
          try [String($0.3), link(to: $0.1), link(to: $0.2), open.contains(String($0.3)) ? "yes" : "no"]
        }
        let others = served.filter { !meanings.describes($0) }.sorted().map(\.code).inWords
        return try meanings.table(["Method", "Takes", "Returns", "For sandboxes"], rows)
          + "\n\nThe methods \(others) are for Popcue's own programs."
      },
      "signals": { try $0.table(["Signal", "Carries"], signals.map { try [String($0.2), link(to: $0.1)] }) },
      "errors": { try $0.table(["Error"], Failure.Code.allCases.map { [$0.rawValue] }) },
      "causes": { _ in
        Table.text(["Code", "Reason"], Cause.Code.allCases.map { [$0.rawValue.code, sampleReason($0)] })
      },
    ]
  }

  private static func servedMethods(on name: String, in box: Sandbox) throws -> Set<String> {
    try eventually("the name \(name)") { try box.connect().hasOwner(name) }
    return try Set(box.introspection(of: name).matches(of: /<method name="(\w+)"/).map { String($0.1) })
  }

  private static func link(to type: Substring) throws -> String {
    if type == "Nothing" { return "Nothing" }
    if let item = type.wholeMatch(of: /Page<(\w+)>/) { return try "\(link(to: "Page")) of \(link(to: item.1))" }
    let title = try KeyParts.title(ofTypeNamed: String(type)).required("KeyParts has no dictionary for \(type)")
    return "[\(title)](dbus-keys.md#\(title.anchor))"
  }

  private static func sampleReason(_ code: Cause.Code) -> String {
    var cause = Cause(code, detail: "DETAIL", number: 987)
    cause.lateness = .minutes(20)
    cause.limit = .minutes(15)
    return cause.inWords.replacing("987", with: "N")
  }
}
