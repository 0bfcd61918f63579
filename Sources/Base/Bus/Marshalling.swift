internal import CPopcueDBus
internal import PopcueBasics
internal import PopcueSystem

private func typeCode(_ letter: Unicode.Scalar) -> Int32 { Int32(letter.value) }

extension DBusMessageIter {
  /// Returns false if libdbus could not take the value; the message must then be dropped.
  mutating func append(_ value: BusValue) -> Bool {
    switch value {
    case .bool(let flag): append("b", UInt32(flag ? 1 : 0))
    case .byte(let number): append("y", number)
    case .int16(let number): append("n", number)
    case .uint16(let number): append("q", number)
    case .int32(let number): append("i", number)
    case .uint32(let number): append("u", number)
    case .int64(let number): append("x", number)
    case .uint64(let number): append("t", number)
    case .double(let number): append("d", number)
    case .file(let file): append("h", file.descriptor)
    case .string(let text):
      // A Swift string is valid UTF-8, which libdbus insists on, but it may hold a NUL, which would cut it short.
      (text.utf8.contains(0) ? text.replacingScalars { $0 == "\0" ? "\u{FFFD}" : nil } : text)
        .withCString { append("s", $0) }
    case .objectPath(let path): dbus_validate_path(path, nil) != 0 && path.withCString { append("o", $0) }
    case .array(let signature, let elements):
      dbus_signature_validate_single("a" + signature, nil) != 0 && elements.allSatisfy { $0.signature == signature }
        && nest("a", signature) { inner in elements.allSatisfy { inner.append($0) } }
    case .structure(let members):
      !members.isEmpty && nest("r", nil) { inner in members.allSatisfy { inner.append($0) } }
    case .dictionary(let fields):
      nest("a", "{sv}") { inner in
        fields.allSatisfy { key, value in inner.nest("e", nil) { $0.append(.string(key)) && $0.append(wrapping: value) }
        }
      }
    case .entry(let key, let value): nest("e", nil) { $0.append(key) && $0.append(value) }
    case .variant(let value): append(wrapping: value)
    }
  }

  private mutating func append(wrapping value: BusValue) -> Bool {
    let signature = value.signature
    return dbus_signature_validate_single(signature, nil) != 0 && nest("v", signature) { $0.append(value) }
  }

  private mutating func append(_ type: Unicode.Scalar, _ value: some BitwiseCopyable) -> Bool {
    withUnsafePointer(to: value) { dbus_message_iter_append_basic(&self, typeCode(type), $0) != 0 }
  }

  private mutating func nest(_ type: Unicode.Scalar, _ signature: String?, _ fill: (inout Self) -> Bool) -> Bool {
    // libdbus keeps a pointer to the signature only while it opens the container.
    var inner = DBusMessageIter()
    guard dbus_message_iter_open_container(&self, typeCode(type), signature, &inner) != 0 else { return false }
    guard fill(&inner) else {
      dbus_message_iter_abandon_container(&self, &inner)
      return false
    }
    return dbus_message_iter_close_container(&self, &inner) != 0
  }

  /// Reads every value from here to the end of the container.
  mutating func remainingValues() -> [BusValue] {
    var values: [BusValue] = []
    while let value = current() {
      values.append(value)
      dbus_message_iter_next(&self)
    }
    return values
  }

  private mutating func current() -> BusValue? {
    switch Unicode.Scalar(UInt8(truncatingIfNeeded: dbus_message_iter_get_arg_type(&self))) {
    case "b": .bool(basic().bool_val != 0)
    case "y": .byte(basic().byt)
    case "n": .int16(basic().i16)
    case "q": .uint16(basic().u16)
    case "i": .int32(basic().i32)
    case "u": .uint32(basic().u32)
    case "x": .int64(Int64(basic().i64))
    case "t": .uint64(UInt64(basic().u64))
    case "d": .double(basic().dbl)
    case "s", "g": .string(String(cString: basic().str))
    case "o": .objectPath(String(cString: basic().str))
    case "h": .file(OpenFile(owning: basic().fd, name: tr("the file that was passed")))
    case "r": .structure(contents())
    case "v": contents().first.map { .variant($0) }
    case "e": entry()
    case "a": array()
    default: nil
    }
  }

  private mutating func basic() -> DBusBasicValue {
    var value = DBusBasicValue()
    dbus_message_iter_get_basic(&self, &value)
    return value
  }

  private mutating func contents() -> [BusValue] {
    var inner = DBusMessageIter()
    dbus_message_iter_recurse(&self, &inner)
    return inner.remainingValues()
  }

  private mutating func entry() -> BusValue? {
    let pair = contents()
    return pair.count == 2 ? .entry(pair[0], pair[1]) : nil
  }

  private mutating func array() -> BusValue? {
    guard let buffer = dbus_message_iter_get_signature(&self) else { return nil }
    defer { dbus_free(buffer) }
    let signature = String(cString: buffer + 1)
    guard signature == "{sv}" else { return .array(of: signature, contents()) }
    var fields: [String: BusValue] = [:]
    for case .entry(.string(let key), .variant(let value)) in contents() { fields[key] = value }
    return .dictionary(fields)
  }
}
