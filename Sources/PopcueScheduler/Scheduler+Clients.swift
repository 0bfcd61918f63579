package import PopcueModel

// Getting responses to apps, running or not.
extension Scheduler {
  private static let mostTries = 3
  private static let responseLifetime: Span = .days(7)
  /// An app that was launched this recently is taken to be still starting.
  private static let launchTime: Span = .seconds(30)

  /// Responses go out one at a time, so that an app which exits or dies over one costs the others nothing.
  /// A handler that takes longer than this, or never finishes, no longer holds up the next.
  private static let handlingTime: Span = .seconds(3)

  package func clientAttached(_ name: String, _ registration: ClientRegistration) throws {
    try Limits.check(identifier: registration.app, "app id")
    try registration.identity.validate()
    memory.clients.removeAll { $0.name == name }
    memory.clients.append((name, registration))
    memory.launches[registration.app] = nil
    try records.register(app: registration.app)
    let stored = try records.app(registration.app)
    var app = stored
    // A run that says nothing of these leaves them as an earlier run set them.
    app.identity.name = registration.identity.name.nonEmpty ?? app.identity.name
    app.identity.icon = registration.identity.icon.nonEmpty ?? app.identity.icon
    if !registration.identity.launchCommand.isEmpty { app.identity.launchCommand = registration.identity.launchCommand }
    if registration.isListening { app.takesResponses = true }
    if app != stored { try records.save(app) }
    try dispatchResponses(of: app.id)
  }

  package func clientLeft(_ name: String) throws {
    guard let index = memory.clients.firstIndex(where: { $0.name == name }) else { return }
    let app = memory.clients.remove(at: index).registration.app
    if memory.offers.values.contains(name) { try allowAnotherLaunch(of: app) }
    memory.offers = memory.offers.filter { $0.value != name }
    try dispatchResponses(of: app)
    guard client(of: app, where: \.decidesPresentation) == nil else { return }
    for showing in try records.heldShowings(until: .latest) where showing.awaitsApp && showing.key.app == app {
      try appDecided(.with { ($0.serial, $0.presentation) = (showing.serial, .full) })
    }
  }

  package func choose(_ choice: QuickActionChoice) throws {
    try Limits.check(identifier: choice.app, "app id")
    try Limits.check(identifier: choice.type, "quick action's type")
    try Limits.check(exact: choice.activationToken ?? "", "activation token", bytes: Limits.identifierBytes)
    guard try client(of: choice.app) != nil || launcher(of: records.app(choice.app)) != .none else {
      throw Failure(.unknownID, "\(choice.app.quoted) is not running, and has no desktop entry to start it by")
    }
    try records.register(app: choice.app)
    let answer = Answer(.quickAction, id: choice.type)
    try keepResponse(
      to: nil, app: choice.app, answer: answer, text: nil, token: choice.activationToken, isForeground: true)
  }

  package func responseHandled(serial: Int) throws {
    try records.deleteResponse(serial: serial)
    let name = memory.offers.removeValue(forKey: serial)
    guard let app = memory.clients.first(where: { $0.name == name })?.registration.app else { return }
    try allowAnotherLaunch(of: app)
    try dispatchResponses(of: app)
  }

  /// Returns when a handler that is still at work stops holding up the next response.
  func dispatchHeldResponses() throws -> Instant? {
    for (app, date) in memory.nextOffers where date <= now {
      memory.nextOffers[app] = nil
      try dispatchResponses(of: app)
    }
    return memory.nextOffers.values.min()
  }

  /// An app that has used up a response or a try is getting somewhere, so starting it again cannot go on for ever.
  private func allowAnotherLaunch(of app: String) throws {
    memory.nextOffers[app] = nil
    for var response in try records.responses(app: app) where response.hasLaunchedApp {
      response.hasLaunchedApp = false
      try records.save(&response)
    }
  }

  package func launchFailed(of app: App, problem: String) throws {
    // An app that attached and failed later did start.
    guard memory.launches.removeValue(forKey: app.id) != nil else { return }
    try tellUser(
      "“\(identity(of: app).name)” could not be started", "It \(problem)\nIt gets your answer when it next runs.",
      id: "launch:\(app.id)")
  }

  /// The instance that attached last.
  func client(of app: String, where matches: (ClientRegistration) -> Bool = { _ in true }) -> String? {
    memory.clients.last { $0.registration.app == app && matches($0.registration) }?.name
  }

  func keepResponse(
    to showing: Showing?, app: String, answer: Answer, text: String?, token: String?, isForeground: Bool
  ) throws {
    var response = Response()
    (response.request, response.app, response.deliveryDate, response.date) = (
      showing?.request, app, showing?.date ?? now, now
    )
    (response.answer, response.text, response.activationToken, response.isForeground) = (
      answer, text, token, isForeground
    )
    try records.save(&response)
    try dispatchResponses(of: app)
  }

  func dispatchResponses(of id: String) throws {
    for var response in try records.responses(app: id) where memory.offers[response.serial] == nil {
      if response.tries >= Self.mostTries || now - response.date > Self.responseLifetime {
        try records.deleteResponse(serial: response.serial)
        let reason =
          response.tries >= Self.mostTries
          ? "the app stopped three times while handling the answer" : "the app did not collect the answer within a week"
        if let request = response.request { try record(.failed, of: request, due: nil, because: reason) }
      } else if let client = client(
        of: id, where: { response.answer.kind == .quickAction ? $0.takesQuickActions : $0.isListening })
      {
        guard memory.nextOffers[id] ?? now <= now else { continue }
        memory.nextOffers[id] = now + Self.handlingTime
        response.tries += 1
        response.hasLaunchedApp = true
        try records.save(&response)
        memory.offers[response.serial] = client
        effects.append(.offer(response, client: client))
      } else if client(of: id) == nil, !response.hasLaunchedApp, case let app = try records.app(id),
        launcher(of: app) != .none
      {
        response.hasLaunchedApp = true
        try records.save(&response)
        guard memory.launches[id].map({ now - $0 > Self.launchTime }) ?? true else { continue }
        memory.launches[id] = now
        effects.append(.launchApp(app, for: response))
      }
    }
  }
}
