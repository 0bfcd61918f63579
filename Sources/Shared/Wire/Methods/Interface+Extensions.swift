package import PopcueBasics
package import PopcueModel

extension Interface {
  package static let listExtensions: Method<Query, Page<ExtensionStatus>> = .init(name: "ListExtensions")
  package static let configureExtension: Method<ExtensionChange, Nothing> = .init(name: "ConfigureExtension")
  package static let arrangeWidgets: Method<WidgetArrangement, Nothing> = .init(name: "ArrangeWidgets")
  package static let reportExtension: Method<ExtensionReport, Nothing> = .init(name: "ReportExtension")
}

package struct ExtensionChange: Record {
  package var id: ExtensionID = ""
  package var isEnabled: Bool?
  package var isExpanded: Bool?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("enabled", &isEnabled)
    field("expanded", &isExpanded)
  }
}

/// The widgets of the Today page, from the top. Any other widget is taken off the page.
package struct WidgetArrangement: Record {
  package var ids: [ExtensionID] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("ids", &ids)
  }
}

/// How an extension's run in a window went.
package struct ExtensionReport: Record {
  package var id: ExtensionID = ""
  package var failure: Cause?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("failure", &failure)
  }
}
