import PopcueBasics
import Testing

struct RecordCodingTests {
  /// With all of them set, the size of its map no longer fits in the first byte.
  struct Wide: Record {
    static let letters = "abcdefghijklmnopqrstuvwxy".map(String.init)

    var numbers = [Int](repeating: 0, count: letters.count)

    mutating func map(_ field: inout FieldMap) {
      for (index, key) in Self.letters.enumerated() { field(key, &numbers[index]) }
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

  @Test(arguments: [0, 1, 23, 24, 25]) func aRecordComesBackAsItWas(fieldCount: Int) throws {
    let inner = Wide.with { for index in 0..<fieldCount { $0.numbers[index] = index + 1 } }
    let record = Outer(inner: inner, last: "end")
    var reader = CBORReader(record.cbor + record.cbor)
    #expect(try [reader.next(), reader.next()] == [record, record])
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
