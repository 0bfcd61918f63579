package import PopcueModel

// The methods that read, a page at a time.
extension Interface {
  package static let listPending: Method<Query, Page<Pending>> = .init(name: "ListPending")
  package static let listDelivered: Method<Query, Page<Showing>> = .init(name: "ListDelivered")
  package static let history: Method<Query, Page<HistoryEntry>> = .init(name: "History")
  package static let listCategories: Method<Query, Page<Category>> = .init(name: "ListCategories")
  package static let listApps: Method<Query, Page<AppStatus>> = .init(name: "ListApps")
  package static let listLists: Method<Query, Page<ReminderList>> = .init(name: "ListLists")
}
