import Foundation
import PopcueKit

/// Presents the share sheet with an activity of its own and an item that is made late.
@MainActor enum ShareProbe {
  private final class Shout: UIActivity {
    private var words = ""

    override var activityType: ActivityType? { ActivityType("shout") }
    override var activityTitle: String? { "Shout" }
    override var activityIconName: String? { "star" }
    override func canPerform(withActivityItems items: [Any]) -> Bool { items.allSatisfy { $0 is String } }
    override func prepare(withActivityItems items: [Any]) { words = items.first as? String ?? "" }

    override func perform() {
      note(words.uppercased())
      activityDidFinish(true)
    }
  }

  private final class Report: UIActivityItemProvider, @unchecked Sendable {
    override var item: Any {
      note("making")
      return "report for \(activityType?.rawValue ?? "nobody")"
    }
  }

  static func run() async {
    let sheet = UIActivityViewController(
      activityItems: [Report(placeholderItem: "A report")], applicationActivities: [Shout(), UIActivity()])
    sheet.excludedActivityTypes = [.print, .mail, .airDrop]
    sheet.completionWithItemsHandler = { activity, completed, items, error in
      let names = (items?.first as? NSExtensionItem)?.attachments?.compactMap(\.suggestedName) ?? []
      note("\(activity?.rawValue ?? "nothing") \(completed) \(names) \(error?.localizedDescription ?? "-")")
    }
    await sheet.present()
  }
}
