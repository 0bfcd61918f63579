import Glibc
import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem

// The options that log in to a server.
extension Context {
  /// Secrets never come as arguments, which any user of the machine can read.
  func access(to server: String?) throws -> ServerAccess {
    try require(!options.has(.tokenFile) || !options.has(.user), tr("give either --token-file or --user, not both"))
    // The service checks this too, but only after a password has been typed.
    if let server, options.has(.tokenFile) || options.has(.user), !options.has(.allowHTTP) {
      try ServerAccess.requireEncryption(of: server)
    }
    var access = ServerAccess()
    access.token =
      try options.value(.tokenFile) { path in
        try path.readAsText(limit: 4 * Limits.titleBytes).trimmed.nonEmpty.required(tr("the file is empty"))
      } ?? ""
    access.certificates =
      try options.value(.caFile) { path in
        let text = try path.readAsText(limit: ServerAccess.certificateBytes)
        let hasCertificate = text.split(whereSeparator: \.isNewline).contains { $0.hasPrefix("-----BEGIN CERTIFICATE") }
        try require(hasCertificate, tr("\(path.quoted) has no certificate in PEM"))
        return text
      } ?? ""
    if let user = options[.user] {
      try require(
        !user.isEmpty && !user.contains(":"),
        tr("--user takes only a name. The password is asked for, or read from standard input."))
      access.user = user
      access.password = try Self.password(of: user)
    }
    try access.validate()
    return access
  }

  /// The next line of standard input that is not blank. Nothing after it is read, since that may be for somebody else.
  static func lineOfInput() throws -> String? {
    let input = try OpenFile.standardInput()
    var line: [UInt8] = []
    while let byte = try input.read(upTo: 1).first, byte != UInt8(ascii: "\n") || line.isEmpty {
      if byte != UInt8(ascii: "\n"), byte != UInt8(ascii: "\r") { line.append(byte) }
      if line.count > Limits.titleBytes { throw input.overLimit(Limits.titleBytes) }
    }
    let text = String(decoding: line, as: UTF8.self)
    return (text.removingPrefix("\u{FEFF}") ?? text).nonEmpty
  }

  private static func password(of user: String) throws -> String {
    let prompt = tr("Password for \(user.terminalSafe):") + " "
    let typed = isatty(0) == 1 ? getpass(prompt).map { String(cString: $0) } : nil
    let text = try typed ?? "-".readAsText(limit: Limits.titleBytes)
    return try text.split(whereSeparator: \.isNewline).first.map(String.init).required(tr("no password was given"))
  }
}
