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
        It returns once it has connected, and delivers what is published from then on, also across restarts and \
        lost connections. The URL may end in several topics, as in /jobs,alerts. Subscribing again changes the app, \
        the credentials or the certificates, and keeps what is not named. It needs popcue-push.
        """),
      options: [.app] + .serverAccess, run: { try $0.subscribe() }),
    Command(
      name: "subscriptions", summary: tr("List subscriptions and registrations, with their state"),
      examples: ["popcue subscriptions"], options: [.app], run: { try $0.listSubscriptions() }),
    Command(
      name: "unsubscribe", operands: "[URL]", summary: tr("End a subscription"),
      examples: ["popcue unsubscribe https://ntfy.example.org/jobs", "popcue unsubscribe --all"],
      options: [.all.meaning(tr("Every subscription; registrations stay"))], completions: [.subscriptions],
      run: { try $0.unsubscribe() }),
    Command(
      name: "register", operands: "APP", summary: tr("Print a Web Push subscription for an app"),
      examples: ["popcue register org.example.Chat --server https://ntfy.example.org"],
      details: tr(
        """
        The app's server sends APNs payloads to it with any Web Push library. It is the same on every call, until \
        the server changes. The app's setting push-server takes the place of --server.
        """),
      options: [.server] + .serverAccess, completions: [.apps], run: { try $0.register() }),
    Command(
      name: "unregister", operands: "APP", summary: tr("End an app's Web Push subscription"),
      examples: ["popcue unregister org.example.Chat"], completions: [.apps], run: { try $0.unregister() }),
    Command(
      name: "push", operands: "FILE", summary: tr("Deliver APNs payloads"),
      examples: [
        "popcue push message.apns --app org.example.Chat", "echo '{\"aps\": {\"alert\": \"Hi\"}}' | popcue push -",
      ],
      details: tr(
        """
        A file or a pipe may hold any number, one on each line, and each is delivered as it comes. The whole \
        payload becomes the user info. It cannot name a command or a file.
        """),
      options: [.app, .id], completions: [.files], run: { try $0.push() }),
    Command(
      name: "extensions", operands: "[enable|disable|try] [NAME...]",
      summary: tr("List extensions, choose them, or try one"),
      examples: ["popcue extensions", "popcue extensions disable chat", "popcue extensions try chat message.apns"],
      details: tr(
        """
        An extension is a file NAME.extension in popcue/extensions, under ~/.local/share or another of the data \
        folders. 'try NAME [FILE]' runs one on a sample, on a payload or on an item to share, and prints what it is \
        sent (>), what it answers (<) and its standard error (!).
        """),
      options: [.app, .timeout.meaning(tr("For try: the time that it has to answer"))],
      completions: [.words(["enable", "disable", "try"]), .extensions, .files], run: { try $0.extensions() }),
    Command(
      name: "share", operands: "[FILE|URL...]", summary: tr("Open the share sheet"),
      examples: ["popcue share photo.png", "popcue share https://example.org", "git diff | popcue share -"],
      details: tr(
        """
        - is standard input. It prints the activity that was chosen, and then each item that it handed back. The \
        status is 3 if the sheet is closed or the activity is cancelled. It needs popcue-window.
        """),
      options: [
        .text.meaning(tr("Text to share; may be repeated")), .title.meaning(tr("The subject of a mail or a reminder")),
      ],
      completions: [.files], run: { try $0.share() }),
  ]
}
