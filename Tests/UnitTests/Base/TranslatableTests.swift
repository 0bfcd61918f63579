import PopcueBasics
import Testing

struct TranslatableTests {
  @Test func aTranslationMayReorderThePlaceholders() {
    let text: Translatable = "\("Tea") is due in \(5) min"
    #expect(text.template == "{1} is due in {2} min")
    #expect(text.filled(into: "In {2} Min. ist {1} fällig") == "In 5 Min. ist Tea fällig")
  }

  @Test func onlyItsOwnPlaceholdersAreFilled() {
    #expect(tr("\("{2}") and \("\u{301}b"), not {in}, {0} or {3") == "{2} and \u{301}b, not {in}, {0} or {3")
  }

  @Test(arguments: [0: "0 days are left", 1: "1 day is left", 2: "2 days are left"])
  func aNumberChoosesTheForm(count: Int, expected: String) {
    #expect(tr(count, one: "\(count) day is left", other: "\(count) days are left") == expected)
  }
}
