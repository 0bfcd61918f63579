package import PopcueModel
package import PopcueRemote
package import PopcueStore

/// Something for the service to do, once the writes that go with it have been committed.
package enum Effect: Equatable, Sendable {
  /// Answer with `notifyReturned` or `notifyFailed`.
  case notify(Ticket, Popup)
  case close(popup: Int)
  /// Try to have the bus start a server. Answer with `serverAppeared` or `serverNotFound`.
  case findServer
  /// A server has the showing's latest content or, given a cause, will not have it soon.
  case sendingEnded(serial: Int, Cause?)
  /// No server could be found, so no showing will reach one soon.
  case serverIsAbsent
  case orderEnded(BulkOrder)
  /// Only after a sync. Answer with `commandEnded`.
  case run(ShellCommand)
  /// A button's request, and its text for the clipboard. Only after a sync. Answer with `buttonEnded`.
  case request(WebRequest, serial: Int)
  case copy(String, serial: Int)
  /// Answer with `transformed` and `extensionRan`.
  case transform(serial: Int, Manifest)
  /// Answer with `fetched`.
  case download([Download], serial: Int, message: String)
  /// Other streams may be wanted now.
  case channelsChanged
  case open(target: String, app: AppID, activationToken: String?)
  /// Answer with `viewClosed`.
  case openView(Key, serial: Int, activationToken: String?)
  case openCenter(activationToken: String?)
  case launchApp(App, for: Response)
  case offer(Response, client: String)
  case askToPresent(Showing, client: String)
  case authorizationSettled(App)
  case publish(HistoryEntry)
  /// What an app has pending or is allowed has changed.
  case announce(app: AppID)
  case scheduleChanged(ScheduleChanges)
  case play(Sound)
  case setBadge(app: AppID, count: Int)
  case followLocation(Bool)
  /// Answer with `desktopChanged`, at once and at each change. `nil` ends that.
  case watchDesktop(ServerTraits?)
}

/// Ties the result of a `Notify` call to the showing that it was for.
package struct Ticket: Equatable, Sendable {
  package let key: Key
  package let serial: Int
  let revision: Int
  let session: Int
}

/// A shell command that an answer has set off.
package struct ShellCommand: Equatable, Sendable {
  /// The history entry that records it.
  package var serial: Int
  package var script: String
  package var folder: String
  /// The only way in which the notification's text reaches it.
  package var variables: [String: String]
  package var activationToken: String?
}
