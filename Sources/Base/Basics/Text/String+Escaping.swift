extension String {
  /// The text as one word of a shell command.
  package var shellQuoted: String {
    let isPlain = utf8.allSatisfy { $0.isLetterOrDigit || "-_./:=@%+,".utf8.contains($0) }
    return isPlain && !isEmpty ? self : "'" + replacingScalars { $0 == "'" ? #"'\''"# : nil } + "'"
  }

  /// A path as it is written in a URL or a bus address.
  package var percentEncoded: String { percentEncoded(keeping: "-_./") }

  /// Percent-encodes every byte other than ASCII letters, digits and `marks`.
  package func percentEncoded(keeping marks: String) -> String {
    utf8.map { byte in
      let isPlain = byte.isLetterOrDigit || marks.utf8.contains(byte)
      return isPlain
        ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
  }

  package var percentDecoded: String {
    let parts = pieces(separatedBy: "%")
    let decoded = parts.dropFirst().flatMap { part in
      UInt8(part.prefix(2), radix: 16).map { [$0] + part.utf8.dropFirst(2) } ?? Array(("%" + part).utf8)
    }
    return parts[0] + String(decoding: decoded, as: UTF8.self)
  }
}
