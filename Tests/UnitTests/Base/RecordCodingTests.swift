import PopcueBasics
import Testing

/// A record goes to and from CBOR without its `Value`, and has to come out the same either way.
struct RecordCodingTests {
  /// With all of them set, the size of its map no longer fits in the first byte.
  struct Wide: Record {
    static var keys: [StaticString] {
      [
        "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v",
        "w", "x", "y",
      ]
    }

    var numbers = [Int](repeating: 0, count: keys.count)

    mutating func map(_ field: inout FieldMap) {
      for (index, key) in Self.keys.enumerated() { field(key, &numbers[index]) }
    }
  }

  struct Outer: Record {
    var inner: Wide?
    var last = ""

    mutating func map(_ field: inout FieldMap) {
      field("inner", &inner)
      field("last", &last)
    }
  }

  @Test(arguments: [0, 1, 23, 24, 25]) func bothWaysAgree(fieldCount: Int) throws {
    let inner = Wide.with { for index in 0..<fieldCount { $0.numbers[index] = index + 1 } }
    let record = Outer(inner: inner, last: "end")
    #expect(try Value(cbor: record.cbor) == record.value)
    var reader = CBORReader(record.cbor + record.value.cbor)
    #expect(try [Outer(from: &reader), Outer(from: &reader)] == [record, record])
    #expect(reader.isAtEnd)
  }

  @Test func whatANewerVersionAddedIsPassedOver() throws {
    let newer = try Value(json: #"{"new": [{"last": 1}], "inner": {"b": 2, "new": {"a": 1}}}"#.utf8)
    #expect(try Outer(cbor: newer.cbor) == Outer(inner: .with { $0.numbers[1] = 2 }))
    #expect(try Outer(cbor: Value.fields(["inner": .null]).cbor) == Outer())
  }

  @Test(arguments: [
    #"{"inner": {"a": "x"}}"#: "'inner': 'a': expected a whole number, found 'x'",
    #"{"inner": 5}"#: "'inner': expected a dictionary, found 5",
  ])
  func aWrongTypeIsNamed(json: String, message: String) throws {
    let bytes = try Value(json: json.utf8).cbor
    #expect(#expect(throws: Failure.self) { try Outer(cbor: bytes) }?.description == message)
  }
}
