import Glibc
import PopcueBasics
import PopcueSystem

extension Sandbox {
  /// The assignments that choose one of the locales of `Tests/Tools/locales`, such as `de_DE`, for a script.
  package static func variables(ofLocale name: String, language: String = "") -> String {
    "LOCPATH=\(Checkout.root)/.build/locales LC_ALL=\(name).UTF-8 LANGUAGE=\(language)"
  }

  /// Puts the translations where the programs in `bin` look for them. All sandboxes share that place.
  func installTranslations() {
    symlink(Checkout.fixtures.parentPath + "/share", bin.parentPath + "/share")
  }
}
