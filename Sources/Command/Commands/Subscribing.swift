import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `subscribe`, `subscriptions`, `unsubscribe`, `register` and `unregister`.
extension Context {
  func subscribe() throws -> ExitStatus {
    let channels = try Channel.subscriptions(to: operands[0])
    var order = SubscriptionOrder()
    order.url = operands[0]
    order.app = options.app
    order.allowsHTTP = options.has(.allowHTTP)
    order.access = try access(to: channels[0].server)
    let status = try advising(on: operands[0], order) { try client.call(Interface.subscribe, order) }
    for channel in channels { say(tr("subscribed to \(channel.url)")) }
    guard wantsJSON else { return .done }
    let all = try client.all(Interface.listSubscriptions, Query()).filter { channels.map(\.url).contains($0.url) }
    try Output.print(
      json: channels.count == 1 ? status.jsonView(in: .local) : .list(all.map { $0.jsonView(in: .local) }))
    return .done
  }

  func register() throws -> ExitStatus {
    var order = SubscriptionOrder()
    order.url = try options.value(.server, Channel.server)
    order.app = AppID(operands[0])
    order.allowsHTTP = options.has(.allowHTTP)
    order.access = try access(to: order.url)
    let registration = try advising(on: options[.server], order) { try client.call(Interface.register, order) }
    try Output.print(json: registration.value)
    return .done
  }

  func unsubscribe() throws -> ExitStatus {
    try require(
      options.has(.all) == operands.isEmpty, tr("give either a URL or --all. 'popcue subscriptions' lists them."))
    var order = Unsubscription()
    order.url = operands.first
    let first = try order.url.map(Channel.subscriptions)?.first?.url
    order.isAll = options.has(.all)
    let count = try client.call(Interface.unsubscribe, order).count
    if let url = first, count == 0 {
      let urls = try client.all(Interface.listSubscriptions, Query()).filter { !$0.isRegistration }.map(\.url)
      throw Failure(.unknownID, tr("there is no subscription to \(url).") + url.suggestion(from: urls))
    }
    say(tr(count, one: "ended \(count) subscription", other: "ended \(count) subscriptions"))
    try printIfJSON(["count": count])
    return .done
  }

  func unregister() throws -> ExitStatus {
    guard try client.call(Interface.unsubscribe, .with { $0.app = AppID(operands[0]) }).count > 0 else {
      throw Failure(.unknownID, tr("\(operands[0].quoted) is not registered"))
    }
    try printIfJSON(["app": operands[0], "status": "unregistered"])
    return .done
  }

  func listSubscriptions() throws -> ExitStatus {
    let statuses = try client.all(Interface.listSubscriptions, Query(app: options.app))
    let zone = Zone.local
    if wantsJSON {
      try Output.print(json: .list(statuses.map { $0.jsonView(in: zone) }))
    } else if statuses.isEmpty {
      say(tr("there are no subscriptions. See 'popcue help subscribe'."))
    } else {
      let columns: [Table.Column] = [
        .init(title: tr("URL")), .init(title: tr("APP")), .init(title: tr("STATE")),
        .init(title: tr("LAST MESSAGE"), isElastic: true),
        .init(title: tr("WHY"), isElastic: true),
      ]
      let rows = statuses.map { status in
        let last = status.lastMessage.map { "\(zone.brief($0, now: SystemClock.now)) \(status.lastTitle)".trimmed }
        let app = status.app == Key.defaultApp ? "" : status.app.text
        return [
          status.url, status.isRegistration ? tr("\(status.app) (registered)") : app, status.stateLabel, last ?? "",
          status.reasonInWords,
        ]
      }
      try Table(columns: columns, rows: rows).print()
    }
    return .done
  }

  /// Adds the likely next step to a failure to connect to the address that was typed.
  func advising<T>(on typed: String?, _ order: SubscriptionOrder, _ connect: () throws -> T) throws -> T {
    do { return try connect() } catch var failure as Failure {
      if failure.code == .notAllowed, !order.access.hasCredentials, isPushOn(for: order.app ?? Key.defaultApp) {
        failure.message += ". " + tr("Log in with --token-file or --user.")
      }
      throw typed.map(failure.advising) ?? failure
    }
  }

  private func isPushOn(for app: AppID) -> Bool {
    (try? client.all(Interface.listApps, Query(app: app)))?.first?.app.settings.push != false
  }
}

extension ChannelStatus {
  var stateLabel: String {
    switch state {
    case .connecting: tr("connecting")
    case .connected: tr("connected")
    case .retrying: tr("retrying")
    case .refused: tr("refused")
    case .off: tr("off")
    }
  }

  fileprivate func jsonView(in zone: Zone) -> Value {
    .object([
      "url": url, "app": app, "kind": isRegistration ? "registration" : "subscription", "state": state,
      "reason": reason.nonEmpty, "messages": messageCount, "last-message": lastMessage.map(zone.rfc3339),
      "last-title": lastTitle.nonEmpty,
    ])
  }
}
