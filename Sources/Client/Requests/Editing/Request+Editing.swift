internal import PopcueBasics
package import PopcueModel

extension Request {
  /// Changes the content and the responses that the options name, and nothing else.
  package mutating func edit(_ options: Options) throws {
    try requireEditable()
    let oldActions = actions
    let wasVisible = content.isVisible
    for (option, value) in options.removed {
      try Failure.naming("--no-" + option.name) { try option.effect?.remove(&self, option, value) }
    }
    try actions.merge(options)
    for action in oldActions where !actions.contains(where: { $0.id == action.id }) { commands[action.id] = nil }

    for option in [Option].editable where options.has(option) { try option.effect?.makeRoom(&self, option, options) }
    // Commands share one folder, which can change only when none is left that needs the old one.
    if commands.isEmpty {
      workingFolder = ""
      searchPath = ""
    }
    content.title = options[.title] ?? content.title
    try apply(options.without(options.buttons().map(\.option)))
    // A reminder's default sound must not make one that has lost its text pass for a whole one.
    if wasVisible, !content.isVisible, content.sound == Sound() { content.sound = nil }
  }
}
