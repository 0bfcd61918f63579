package import PopcueBasics
package import PopcueModel

// The methods that store a request.
extension Interface {
  package static let add: Method<Request, Receipt> = .init(name: "Add", claimsPopups: true)
  /// The file `requests` holds a sequence of CBOR items, each a ``Request`` for which `isPlain` holds. The requests are
  /// added or refused one by one.
  package static let addAll: Method<Nothing, Page<Refusal>> = .init(name: "AddAll", claimsPopups: true)
  package static let edit: Method<RequestEdit, Receipt> = .init(name: "Edit", claimsPopups: true)
}

/// Why one of several requests was not added.
package struct Refusal: Record {
  package var index: Int = 0
  package var failure: Failure = Failure(.invalid, "")

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("index", &index)
    field.always("error", &failure.code)
    field.always("message", &failure.message)
  }
}
