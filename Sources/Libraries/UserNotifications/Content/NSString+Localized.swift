import Foundation

extension NSString {
  /// The text for `key` in the user's language, with `arguments` filled in. It is looked up now, not when shown.
  ///
  /// The table is `Localizable.strings`, in the main bundle or in one of SwiftPM's.
  public class func localizedUserNotificationString(forKey key: String, arguments: [Any]?) -> String {
    let format = Translations.text(for: key) ?? Bundle.main.localizedString(forKey: key, value: nil, table: nil)
    return arguments.map(format.formatted(with:)) ?? format
  }
}
