internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueWire

extension Dispatcher {
  func serveExtensions() {
    serve(Interface.listExtensions, sandbox: .closed) { [runner] query, call in
      // The reply waits for the lock state, or a service that has just started could let a window draw cards on a
      // locked screen.
      call.caller.whenLockIsKnown {
        let page = Result.of {
          let all = try runner.read { _, scheduler in try scheduler.extensions() }
          return Page(all: all.filter { query.app == nil || query.app == $0.manifest.app })
        }
        call.reply(page)
      }
    }
    serveInOneTurn(Interface.configureExtension, sandbox: .closed) {
      try $0.setExtension($1.id, isEnabled: $1.isEnabled, isExpanded: $1.isExpanded)
    }
    serveInOneTurn(Interface.arrangeWidgets, sandbox: .closed) { try $0.arrangeWidgets($1.ids) }
    serveInOneTurn(Interface.reportExtension, sandbox: .closed) { try $0.extensionReported($1.id, failure: $1.failure) }
  }
}
