import UserNotifications

enum PushProbe {
  static func register(with server: URL?) async {
    let app = PopcueApp.current
    do {
      note("\(app.isRegisteredForRemoteNotifications)")
      let first = try await app.registerForRemoteNotifications(server: server)
      note(try await app.registerForRemoteNotifications() == first ? "same" : "different")
      note("\(app.isRegisteredForRemoteNotifications)")
      app.unregisterForRemoteNotifications()
      note("\(app.isRegisteredForRemoteNotifications)")
      note(try await app.registerForRemoteNotifications(server: server) == first ? "same" : "different")
    } catch {
      note("\(error)")
    }
    exit(0)
  }
}
