import PopcueBasics
import PopcueRequests

extension Command {
  /// The part of the table for what comes from elsewhere, and for extensions.
  static let remote: [Command] = [
    Command(
      name: "subscribe", operands: "URL", summary: tr("Show what is published to a topic on an ntfy server"),
      examples: [
        "popcue subscribe https://ntfy.example.org/jobs",
        "popcue subscribe https://ntfy.example.org/alerts --token-file ~/.config/ntfy-token --app alerts",
      ],
      details: tr(
        """
        The command returns once it has connected. From then on the service shows what is published, also after a \
        restart or a lost connection. The URL may end in several topics, as in '/jobs,alerts'. Subscribe again to \
        change the app, the login or the certificates: what you do not name stays as it is. This command needs \
        popcue-push.
        """),
      options: [.app] + .serverAccess, run: { try $0.subscribe() }),
    Command(
      name: "subscriptions", summary: tr("List subscriptions and registrations, with their state"),
      examples: ["popcue subscriptions"], options: [.app], run: { try $0.listSubscriptions() }),
    Command(
      name: "unsubscribe", operands: "[URL]", summary: tr("End a subscription"),
      examples: ["popcue unsubscribe https://ntfy.example.org/jobs", "popcue unsubscribe --all"],
      options: [.all.meaning(tr("End every subscription, but no app's registration"))], completions: [.subscriptions],
      run: { try $0.unsubscribe() }),
    Command(
      name: "register", operands: "APP", summary: tr("Print a Web Push subscription for an app"),
      examples: ["popcue register org.example.Chat --server https://ntfy.example.org"],
      details: tr(
        """
        The app's own server sends APNs payloads to this subscription, with any Web Push library. Every call prints \
        the same subscription, until the ntfy server changes. If the app has the setting 'push-server', that takes \
        the place of --server.
        """),
      options: [.server] + .serverAccess, completions: [.apps], run: { try $0.register() }),
    Command(
      name: "unregister", operands: "APP", summary: tr("End an app's Web Push subscription"),
      examples: ["popcue unregister org.example.Chat"], completions: [.apps], run: { try $0.unregister() }),
    Command(
      name: "phone", operands: "[pair|code|set|test|off] [URL]",
      summary: tr("Be reached on your phone, and answer there"),
      examples: [
        "popcue phone pair https://ntfy.example.org", "popcue phone", "popcue phone set --after 5m", "popcue phone off",
      ],
      details: tr(
        """
        The phone needs only the ntfy app. 'pair' tries the ntfy server at URL, and prints the topic that the app has \
        to subscribe to. 'code' prints that again. From then on, what is marked with --phone goes to the phone when it \
        is unanswered, or at once while the screen is locked. Coming dates are left with the server, so that they \
        arrive while this computer is off. 'test' sends a test, and 'off' withdraws everything and ends the pairing. \
        With no operand, the command lists what the server has. This command needs popcue-push.
        """),
      options: [.after, .android] + .serverAccess,
      completions: [.words(["pair", "code", "set", "test", "off"]), .nothing], run: { try $0.phone() }),
    Command(
      name: "push", operands: "FILE", summary: tr("Deliver APNs payloads"),
      examples: [
        "popcue push message.apns --app org.example.Chat", "echo '{\"aps\": {\"alert\": \"Hi\"}}' | popcue push -",
      ],
      details: tr(
        """
        A file or a pipe may hold any number of payloads, one on each line, and each is delivered as it comes. The \
        whole payload becomes the notification's user info. A payload cannot name a command or a file.
        """),
      options: [.app, .id], completions: [.files], run: { try $0.push() }),
    Command(
      name: "extensions", operands: "[enable|disable|try] [NAME...]",
      summary: tr("List, enable, disable or try extensions"),
      examples: ["popcue extensions", "popcue extensions disable chat", "popcue extensions try chat message.apns"],
      details: tr(
        """
        An extension is a small program that an app ships. 'try NAME [FILE]' runs one on a sample, or on the payload \
        or the item to share in FILE. It prints what the extension is sent after '>', what it answers after '<', and \
        its standard error after '!'.
        """),
      options: [.app, .timeout.meaning(tr("For try: the time that the extension has to answer"))],
      completions: [.words(["enable", "disable", "try"]), .extensions, .files], run: { try $0.extensions() }),
    Command(
      name: "share", operands: "[FILE|URL...]", summary: tr("Open the share sheet"),
      examples: ["popcue share photo.png", "popcue share https://example.org", "git diff | popcue share -"],
      details: tr(
        """
        The file '-' is standard input. The command prints the activity that was chosen, and then each item that the \
        activity handed back. The status is 3 if the sheet is closed or the activity is cancelled. This command needs \
        popcue-window.
        """),
      options: [
        .text.meaning(tr("Text to share; may be repeated")), .title.meaning(tr("The subject of a mail or a reminder")),
      ],
      completions: [.files], run: { try $0.share() }),
  ]
}
