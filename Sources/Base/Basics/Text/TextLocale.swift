internal import CPopcueSystem

/// A language and a way to write dates, for a piece of work on one thread. Other threads keep the process's own.
package final class TextLocale: @unchecked Sendable {
  /// English, with the same dates everywhere.
  package static let plain: TextLocale = TextLocale(handle: newlocale(0, "C", nil))

  private let handle: locale_t?

  private init(handle: locale_t?) {
    self.handle = handle
  }

  deinit {
    if let handle { freelocale(handle) }
  }

  /// The one that the process's variables name at this moment, as far as it is installed.
  package static func fromEnvironment() -> TextLocale {
    // gettext remembers its translations until the domain is set, and would not notice a change of `LANGUAGE`.
    textdomain(textdomain(nil))
    return popcue_environment_locale().map(TextLocale.init(handle:)) ?? plain
  }

  package func apply<T>(to work: () throws -> T) rethrows -> T {
    let outer = uselocale(handle)
    defer { uselocale(outer) }
    return try withExtendedLifetime(self, work)
  }
}

/// Words text that is stored, or that a program reads, and that therefore must not change with the locale.
package func untranslated<T>(_ work: () throws -> T) rethrows -> T {
  try TextLocale.plain.apply(to: work)
}

/// Words a popup or a window for the person, in a command whose own output is for a program.
package func translated<T>(_ work: () throws -> T) rethrows -> T {
  try TextLocale.fromEnvironment().apply(to: work)
}
