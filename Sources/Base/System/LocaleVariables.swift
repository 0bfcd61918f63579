internal import Glibc
internal import PopcueBasics

/// The variables of an environment that choose its language and its dates.
package struct LocaleVariables: Equatable, Sendable {
  package static let names: [String] = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_TIME", "LANG", "LOCPATH"]

  /// Those that this process was started with.
  package static let initial: LocaleVariables = LocaleVariables { Environment[$0] }

  private let values: [String: String]

  package init(_ variable: (String) -> String?) {
    values = Dictionary(
      uniqueKeysWithValues: Self.names.compactMap { name in variable(name)?.nonEmpty.map { (name, $0) } })
  }

  /// The languages of its messages and its dates, such as `de`, in the order of preference and without repeats.
  package var languages: [String] {
    let locales = ["LC_MESSAGES", "LC_TIME"].compactMap { values["LC_ALL"] ?? values[$0] ?? values["LANG"] }
    return ((values["LANGUAGE"]?.pieces(separatedBy: ":") ?? []) + locales)
      .map { String($0.prefix(while: \.isLetter)) }.filter { !["", "C", "POSIX"].contains($0) }.distinct(by: \.self)
  }

  /// Makes these the process's own.
  ///
  /// One that is not set becomes empty, which means the same. After the first call, `setenv` therefore has no need to
  /// move the environment, which another thread may be reading.
  package func adopt() {
    for name in Self.names { setenv(name, values[name] ?? "", 1) }
  }
}
