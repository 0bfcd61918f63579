import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueWire

// `category`.
extension Context {
  func categories() throws -> ExitStatus {
    let ids = operands.dropFirst().map { CategoryID($0) }
    let verbs: KeyValuePairs<String, ([CategoryID]) throws -> Void> = [
      "set": setCategory, "list": listCategories, "remove": removeCategories,
    ]
    try operands[0].choice(among: verbs)(ids)
    return .done
  }

  private func setCategory(_ ids: [CategoryID]) throws {
    try require(ids.count == 1, tr("give one id. Usage: popcue category set ID --action ID=LABEL..."))
    var category = Category()
    category.id = ids[0]
    try category.actions.apply(options)
    category.hiddenPlaceholder = options[.placeholder] ?? ""
    category.summaryFormat = options[.summaryFormat] ?? ""
    category.showsTitleWhenHidden = options.has(.showTitle)
    category.showsSubtitleWhenHidden = options.has(.showSubtitle)
    category.reportsDismissal = options.has(.customDismiss)
    try category.validate()
    try client.call(
      Interface.setCategories,
      .with {
        $0.app = app
        $0.categories = [category]
      })
    try printIfJSON(["app": app, "id": category.id])
  }

  private func removeCategories(_ ids: [CategoryID]) throws {
    try require(!ids.isEmpty, tr("ID is missing. Usage: popcue category remove ID..."))
    try client.call(
      Interface.setCategories,
      .with {
        $0.app = app
        $0.removed = ids
      })
    try printIfJSON(["app": app, "removed": ids])
  }

  private func listCategories(_ ids: [CategoryID]) throws {
    let categories = try client.all(Interface.listCategories, Query(app: app)).filter {
      ids.isEmpty || ids.contains($0.id)
    }
    guard !wantsJSON else {
      return try Output.print(json: .list(categories.map { $0.value.adding(["app": app, "actions": $0.actions]) }))
    }
    guard !categories.isEmpty else { return say(tr("\(app.quoted) has no categories")) }
    let rows = categories.map { [$0.id.text, $0.actions.map { "\($0.id)=\($0.title)" }.joined(separator: ", ")] }
    try Table(columns: [.init(title: tr("ID")), .init(title: tr("BUTTONS"), isElastic: true)], rows: rows).print()
  }
}
