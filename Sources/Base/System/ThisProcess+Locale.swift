internal import CPopcueSystem
internal import Glibc
internal import PopcueBasics

extension ThisProcess {
  /// Has gettext look in the `share/locale` that goes with this program's `bin`, under whichever prefix that is.
  package static func findTranslations() {
    bindtextdomain(textDomain, Environment.executable.parentPath.parentPath + "/share/locale")
    // The C library's own catalog has the causes of failed system calls.
    for domain in [textDomain, "libc"] { bind_textdomain_codeset(domain, "UTF-8") }
  }

  /// Takes the language and the dates from the environment. Numbers and sorting stay the same in every locale.
  package static func speakUsersLanguage() {
    findTranslations()
    for category in [LC_MESSAGES, LC_TIME] { setlocale(category, "") }
  }

  /// Goes back to English, and to dates that are the same everywhere.
  package static func speakToPrograms() {
    ProcessLocale.loader = findTranslations
    setlocale(LC_ALL, "C")
  }
}
