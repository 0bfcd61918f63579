import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueTestSupport
import PopcueWire
import Testing

struct PagedAppsTests {
  @Test(arguments: ["apps --json", "export", "cancel --all", "__complete -- apps allow ''"])
  func commandsReadEveryPageOfApps(command: String) throws {
    let box = try Sandbox()
    let service = try Peer(named: Interface.endpoint.name, on: box.connect()) { call in
      guard call.member == Interface.listApps.name else { return call.reply(Nothing().busValue()) }
      let isFirst = (try? Query(arguments: call.arguments, strict: true))?.after.isEmpty == true
      var status = AppStatus()
      status.app.id = isFirst ? "first-app" : "second-app"
      status.app.authorization = .denied
      status.pendingCount = 1
      var page = Page<AppStatus>()
      page.items = [status]
      page.cursor = isFirst ? [1] : []
      return call.reply(page.busValue())
    }
    let outcome = try box.run("popcue \(command)")
    #expect((outcome.output + outcome.errors).contains("second-app"), "\(outcome)")
    service.leave()
  }
}
