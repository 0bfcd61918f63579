import PopcueExampleShoppingList
import PopcueExtensionKit

/// The shopping list on the Today page. It works on the app's own file, so the app need not run.
final class TodayViewController: CardViewController, NCWidgetProviding {
  private var items: [ShoppingList.Item] = []
  private var newItem = ""
  private var problem: String?

  override var card: Card {
    let isExpanded = extensionContext?.widgetActiveDisplayMode == .expanded
    // A card has at most 200 elements.
    let shown = items.prefix(isExpanded ? 100 : 3)
    return Card {
      if items.isEmpty { Text("Nothing to buy", style: .caption) }
      for item in shown {
        Toggle(item.name, isOn: item.isBought) { isOn in self.change { try $0.mark(item.name, asBought: isOn) } }
      }
      if items.count > shown.count { Text("And \(items.count - shown.count) more", style: .caption) }
      if isExpanded { tools }
      if let problem { Text(problem, style: .caption) }
    }
  }

  override func viewDidLoad() {
    extensionContext?.widgetLargestAvailableDisplayMode = .expanded
  }

  func widgetPerformUpdate(completionHandler: @escaping (NCUpdateResult) -> Void) {
    change { _ in }
    completionHandler(problem == nil ? .newData : .failed)
  }

  private var tools: Row {
    Row {
      Field("Add an item", text: newItem) { self.newItem = $0 }.onSubmit(add)
      Button("Clear Ticked") { self.change { try $0.removeAll(where: \.isBought) } }
        .disabled(!items.contains(where: \.isBought))
    }
  }

  private func add() {
    change { try $0.add([newItem]) }
    newItem = ""
  }

  private func change(_ edit: (ShoppingList) throws -> Void) {
    do {
      let list = try ShoppingList()
      try edit(list)
      items = try list.read()
      problem = nil
    } catch {
      problem = error.localizedDescription
    }
  }
}
