internal import PopcueBasics
package import PopcueModel
internal import PopcuePhrases

extension CalendarSettings {
  /// The settings that the options give.
  package init(_ options: Options) throws {
    self.init()
    let modes: [(option: Option, mode: Mode)] = [(.switchOn, .on), (.silent, .silent), (.switchOff, .off)]
    let given = modes.filter { options.has($0.option) }
    try require(given.count < 2, tr("give only one of --on, --silent and --off"))
    mode = given.first?.mode
    let leads = try options.values(.before) { $0.trimmed == "0" ? CalendarSpan() : try CalendarSpan(spelling: $0) }
    self.leads = leads.isEmpty ? nil : Set(leads).sorted(by: >)
    let addresses = try options.values(.me) { $0.trimmed.removingPrefix("mailto:") ?? $0.trimmed }
    ownAddresses = addresses.isEmpty ? nil : addresses
    nag = try options.span(.nag)
    goesToPhone = options.has(.phone) ? true : nil
    app = options[.app].map { AppID($0) }
    try validate()
  }
}
