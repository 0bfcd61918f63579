internal import PopcueBasics
package import PopcueModel
package import PopcueRemote

// The events of channels, of the messages that come over them, and of extensions.
extension Events {
  // MARK: Channels

  /// Returns the channel as it has to be opened. Nothing is stored until ``add(_:since:)``, once it is open.
  package func check(_ channel: Channel) throws -> Channel {
    try parts.channels.check(channel)
  }

  package func add(_ channel: Channel, since: Int) throws {
    try parts.channels.add(channel, since: since)
  }

  /// The ntfy server that an app has to use, and the app's registration if that is with this ntfy server. The user's
  /// choice goes before the one that the app has `named`.
  package func registration(of app: AppID, naming named: String?) throws -> (current: Channel?, server: String) {
    try Limits.check(identifier: app, tr("the app id"))
    try parts.apps.requirePush(of: app)
    let current = try parts.channels.registration(of: app)
    guard let spelling = try parts.apps.app(app).settings.pushServer?.nonEmpty ?? named ?? current?.server else {
      throw try Failure.noPushServer(app, hasCommand: parts.environment.hasCommand)
    }
    let server = try Channel.server(spelled: spelling)
    return (current?.server == server ? current : nil, server)
  }

  /// Returns the channels that were removed.
  package func removeChannels(where matches: (Channel) -> Bool) throws -> [Channel] {
    try parts.channels.remove(where: matches)
  }

  package func received(_ messages: [RemoteMessage], on url: String) throws {
    try parts.channels.received(messages, on: url)
  }

  package func streamPassed(_ since: Int, on url: String) throws {
    try parts.channels.passed(since, on: url)
  }

  package func streamRefused(_ channel: Channel, because cause: Cause) throws {
    try parts.channels.refused(channel, because: cause)
  }

  // MARK: Transformations

  package func transformed(serial: Int, _ transformation: Transformation) throws {
    try parts.transformations.end(serial: serial, with: transformation)
  }

  package func fetched(serial: Int, message: String, _ transformation: Transformation) throws {
    try parts.transformations.fetched(serial: serial, message: message, transformation)
  }

  // MARK: Extensions

  package func extensionRan(_ id: ExtensionID, failure: Cause?) throws {
    try parts.extensions.ran(id, failure: failure)
  }

  /// Records a run of an extension in a window. The report comes from another process, so it is checked.
  package func extensionReported(_ id: ExtensionID, failure: Cause?) throws {
    try parts.extensions.requireInstalled([id])
    try parts.extensions.ran(id, failure: failure.map { Cause($0.code, detail: $0.detail, number: $0.number) })
  }

  package func setExtension(_ id: ExtensionID, isEnabled: Bool? = nil, isExpanded: Bool? = nil) throws {
    try parts.extensions.configure(id, isEnabled: isEnabled, isExpanded: isExpanded)
  }

  package func arrangeWidgets(_ ids: [ExtensionID]) throws {
    try parts.extensions.arrangeWidgets(ids)
  }
}
