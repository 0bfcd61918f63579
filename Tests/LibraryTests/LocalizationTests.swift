import PopcueTestSupport
import Testing
import UserNotifications

struct LocalizationTests {
  private func filled(_ format: String, _ arguments: Any...) -> String {
    NSString.localizedUserNotificationString(forKey: format, arguments: arguments)
  }

  @Test func specifiersLayOutNumbers() {
    #expect(filled("%2$@ has %1$d", 3, "Ann") == "Ann has 3")
    #expect(filled("%.1f km", 2.349) == "2.3 km")
    #expect(filled("%02d:%02ld", 9, 5) == "09:05")
    #expect(filled("%2$+.2f %1$-3lld|", 7, Float(1.5)) == "+1.50 7  |")
    #expect(filled("%#x %X %e", 255, UInt8(255), 1500) == "0xff FF 1.500000e+03")
    #expect(filled("%llu", UInt64.max) == "18446744073709551615")
    #expect(filled("%d%%", NSNumber(value: 40)) == "40%")
  }

  @Test func aFormatThatDoesNotSuitItsArgumentsStillGivesText() {
    #expect(filled("%d, %s and %@", "three", 4, 2.5) == "three, 4 and 2.5")
    #expect(filled("%d", 2.9) == "2")
    #expect(filled("%999999999d %1.2.3f", 1, 2) == "1 2")
    #expect(filled("100% done, %n %", 1) == "100% done, %n %")
    #expect(filled("%@ %@ %0$@ %99999999999999999999$@", "a") == "a %@ %0$@ %99999999999999999999$@")
    #expect(!filled("%d %d", Double.nan, Double.infinity).isEmpty)
  }

  @Test func aKeyThatNoTableHasIsItsOwnText() {
    let name = "100%@"
    #expect(String(localized: "50% off, %d") == "50% off, %d")
    #expect(String(localized: "\(3)% for \(name), \(1.25, specifier: "%.1f")") == "3% for 100%@, 1.2")
    #expect(String(localized: "cups.left", defaultValue: "\(2) left", comment: "Cups") == "2 left")
    #expect(String(localized: String.LocalizationValue(name)) == name)
  }

  @Test(arguments: [
    ("LANGUAGE=de", "Noch 3 Tassen|Ann hat 3|Tee|3 Tassen"), ("LANGUAGE=pt_BR", "Faltam 3|3 for Ann|Tea|3 cups"),
    ("LANGUAGE=ja", "Encore 3|3 for Ann|Tea|3 cups"),
  ])
  func tablesInSwiftPMsBundlesAreReadInTheUsersLanguage(language: String, expected: String) throws {
    let box = try Sandbox(programs: ["probe"], startsBuses: false)
    let files = [
      "de.lproj/Localizable.strings":
        #""left" = "Noch %d Tassen"; "%lld for %@" = "%2$@ hat %1$lld"; "cups" = "%lld Tassen";"#,
      "en.lproj/Localizable.strings": "",
      "de.lproj/Drinks.strings": #""Tea" = "Tee";"#,
      "pt-br.lproj/Localizable.strings": #""left" = "Faltam %d";"#,
      "fr.lproj/Localizable.strings": #""left" = "Encore %d";"#,
      "Info.plist": "<plist><dict><key>CFBundleDevelopmentRegion</key><string>fr</string></dict></plist>",
    ]
    for (path, text) in files { try box.write(text, to: "\(box.bin)/App_App.resources/\(path)") }
    #expect(try box.run("\(language) probe strings 2>&1").lines.joined(separator: "|") == expected)
  }

  @Test(arguments: [
    ("zh_CN.UTF-8", "zh-Hans"), ("zh_TW.UTF-8", "zh-Hant"), ("zh_HK", "zh-HK"), ("es_MX.UTF-8", "es-419"),
    ("es_ES.UTF-8", "es"), ("sr_RS@latin", "sr-Latn"), ("sr_RS", "sr"),
  ])
  func aLocaleFindsItsFolderUnderApplesName(locale: String, folder: String) throws {
    let box = try Sandbox(programs: ["probe"], startsBuses: false)
    for name in ["zh-Hans", "zh-Hant", "zh-HK", "es", "es-419", "sr", "sr-Latn"] {
      try box.write("left = \"\(name)\";", to: "\(box.bin)/\(name).lproj/Localizable.strings")
    }
    #expect(try box.run("LANGUAGE=\(locale) probe strings").lines.first == folder)
  }

  @Test func aMarkOrAJoinerMayFollowAPlaceholder() {
    #expect(filled("%@\u{200C}ها %d\u{301} %%\u{20E3}", "کتاب", 2) == "کتاب\u{200C}ها 2\u{301} %\u{20E3}")
  }

  @Test func anInfoPlistBesideTheProgramGivesItABundleIdentifier() throws {
    let box = try Sandbox(programs: ["probe"], startsBuses: false)
    #expect(try box.run("probe identity").output == "nil probe")
    try box.write(
      Checkout.example(in: "docs/reference/swift-api.md", startingWith: "<plist"), to: box.bin + "/Info.plist")
    #expect(try box.run("ln -s \(box.bin)/probe link; ./link identity").output == "org.example.Tea org.example.Tea")
  }
}
