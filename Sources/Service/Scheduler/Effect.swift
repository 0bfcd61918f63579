package import PopcueBasics
package import PopcueModel
package import PopcueRemote
package import PopcueStore

/// Something for the service to do, once the writes that go with it have been committed.
package enum Effect: Equatable, Sendable {
  /// The service reports back with `notifyReturned` or `notifyFailed`.
  case notify(Ticket, Popup)
  case close(popup: Int)
  /// Has the bus try to start a server. The service reports back with `serverAppeared` or `serverNotFound`.
  case findServer
  /// A server has the showing's latest content or, given a cause, will not have it soon.
  case sendingEnded(serial: Int, Cause?)
  /// No server could be found, so no showing will reach one soon.
  case serverIsAbsent
  case orderEnded(BulkOrder)
  /// Runs a command, but only once the store is synced to the disk. The service reports back with `commandEnded`.
  case run(ShellCommand)
  /// Sends a button's web request, as `copy` puts a button's text on the clipboard. Both wait until the store is synced
  /// to the disk, and the service reports back with `buttonEnded`.
  case request(WebRequest, serial: Int)
  case copy(String, serial: Int)
  /// Completes a reminder's task in its calendar. The service reports back with `buttonEnded`.
  case completeTask(RequestID, serial: Int)
  /// Runs a service extension. The service reports back with `transformed` and `extensionRan`.
  case transform(serial: Int, Manifest)
  /// Downloads a message's files. The service reports back with `fetched`.
  case download([Download], serial: Int, message: String)
  /// The set of channels whose streams should be open may have changed.
  case channelsChanged
  case open(target: String, app: AppID, activationToken: String?)
  /// Opens a showing's full view. The service reports back with `viewClosed`.
  case openView(Key, serial: Int, activationToken: String?)
  /// Does as `openView`, but only if there is no server or the desktop is hiding popups.
  case openViewIfPopupsAreHidden(Key, serial: Int)
  case openCenter(activationToken: String?)
  case launchApp(App, for: Response)
  case offer(Response, client: String)
  case askToPresent(Showing, client: String)
  case authorizationSettled(App)
  case publish(HistoryEntry)
  /// An app's pending requests or permissions have changed.
  case announce(app: AppID)
  case scheduleChanged(ScheduleChanges)
  case play(Sound)
  /// Plays an alarm's sound over and over, in place of any other. `nil` stops it.
  case ring(Sound?)
  /// Makes a request of the phone's server, in place of any other, once the store is synced to the disk. The service
  /// reports back with `phoneServerAnswered`.
  case callPhoneServer(TransportOrder, trip: Int)
  /// Opens the stream of the phone's taps, in place of any other. The service reports back with `tapped`,
  /// `tapsCaughtUp` and `tapsLost`. `nil` closes it.
  case followTaps(Channel?)
  /// Has a suspended machine woken at this date, and at no other.
  case wakeMachine(at: Instant?)
  case keepAwake(Bool)
  case setBadge(app: AppID, count: Int)
  case followLocation(Bool)
  /// The service reports back with `desktopChanged`, at once and at each change. `nil` stops the watching.
  case watchDesktop(ServerTraits?)
}

/// Ties the result of a `Notify` call to the showing that the call was for.
package struct Ticket: Equatable, Sendable {
  package let key: Key
  package let serial: Int
  let revision: Int
  let session: Int
}

/// A shell command that an answer has set off.
package struct ShellCommand: Equatable, Sendable {
  /// The serial of the history entry that records how the command ends.
  package var serial: Int
  package var script: String
  package var folder: String
  /// Environment variables, which are the only way for the notification's text to reach the command.
  package var variables: [String: String]
  package var activationToken: String?
}
