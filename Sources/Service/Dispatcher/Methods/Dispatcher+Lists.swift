internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueTime
internal import PopcueWire

// The methods that read lists, a page at a time.
extension Dispatcher {
  func serveLists() {
    serveList(
      Interface.listPending, hidingFromSandbox: { $0.request.removeHostDetails() },
      read: { query, caller, store, _ in
        try store.pendingPage(query, matching: query.requestFilter())
          .handed(to: caller, requestAt: \.request, from: store)
      })
    serveList(
      Interface.listDelivered, hidingFromSandbox: { $0.request.removeHostDetails() },
      read: { query, caller, store, _ in
        try store.deliveredPage(query, matching: query.requestFilter())
          .handed(to: caller, requestAt: \.request, from: store)
      })
    serveList(
      Interface.history, hidingFromSandbox: { $0.removeHostDetails() },
      read: { query, _, store, _ in
        let words = try SearchWords(query.search)
        return try store.historyPage(query) { words.occur(in: $0.searchedTexts) }.map(\.worded)
      })
    serveList(
      Interface.listCategories, hidingFromSandbox: { $0.actions.removeHostDetails() },
      read: { query, _, store, _ in
        try store.categoryPage(query)
      })
    serve(Interface.listLists, sandbox: .closed) { [runner] _, call in
      call.reply(Page(all: try runner.read { store, _ in try store.lists() }))
    }
    serveList(
      Interface.listApps, hidingFromSandbox: { $0.app.removeHostDetails() },
      read: { query, _, store, scheduler in
        try store.appPage(query).map { app in
          var status = try scheduler.status(of: app)
          (status.deliveredCount, status.newestDelivered) = try store.deliveredCount(app: app.id)
          return status
        }
      })
  }

  /// Declares a list method. A sandbox gets only its own app's items, and `conceal` edits each of them first.
  private func serveList<Item>(
    _ method: Method<Query, Page<Item>>, hidingFromSandbox conceal: @escaping (inout Item) -> Void,
    read: @escaping (Query, any Caller, Store, Scheduler) throws -> Page<Item>
  ) {
    let ownItems = SandboxTerms<Query, Page<Item>>.open(
      admit: { $0.app = $1.app }, conceal: { page in for index in page.items.indices { conceal(&page.items[index]) } })
    serve(method, sandbox: ownItems) { [runner] given, call in
      var query = given
      // Concealing changes only the reply, so a sandbox's items must not go into a file.
      query.isPacked = !call.isSandboxed && call.files[Interface.packedFile] != nil
      if query.isPacked || !query.search.isEmpty { runner.expectManyReads() }
      var page = try runner.read { try read(query, call.caller, $0, $1) }
      if query.isPacked { try page.pack(into: call.file(named: Interface.packedFile, limit: Limits.importBytes)) }
      call.reply(page)
    }
  }
}

extension Page {
  /// The page as a caller gets it: without secrets, with each app's present snooze length, and with its files on loan.
  fileprivate consuming func handed(
    to caller: any Caller, requestAt path: WritableKeyPath<Item, Request>, from store: Store
  ) throws -> Page {
    var settings: [AppID: Settings] = [:]
    for index in items.indices {
      items[index][keyPath: path].removeSecrets()
      guard items[index][keyPath: path].hasStockSnooze else { continue }
      let request = items[index][keyPath: path]
      let known = try settings[request.key.app] ?? store.app(request.key.app).settings
      settings[request.key.app] = known
      items[index][keyPath: path] = request.following(known)
    }
    caller.lendFiles(of: items.map { $0[keyPath: path] })
    return self
  }
}

extension Query {
  fileprivate func requestFilter() throws -> (Request) -> Bool {
    let words = try SearchWords(search)
    return { request in
      (!onlyAwaitingAnswer || request.awaitsAnswer) && request.isInList(list)
        && words.occur(in: searchesTitles ? [request.content.headline] : request.content.searchedTexts)
    }
  }
}

extension Request {
  /// Whether it is a reminder, asks something or has buttons.
  fileprivate var awaitsAnswer: Bool {
    !schedule.trigger.isImmediate || schedule.nag != nil || isQuestion || isAwaited || !actions.isEmpty
      || !content.category.text.isEmpty
  }
}
