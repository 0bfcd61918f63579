internal import PopcueBasics
package import PopcueModel
internal import PopcueSystem

extension Request {
  /// Applies every option that is about content or responses.
  package mutating func apply(_ options: Options) throws {
    guard !options.given.isEmpty else { return }
    try applyToContentAndButtons(options)
    try applyToAnswers(options)
  }

  mutating func applyToContentAndButtons(_ options: Options) throws {
    try apply(options, at: .content)
    for (option, text) in try options.buttons() {
      actions.append(try option.reading { try actions.button(option, text) })
    }
  }

  /// Applies the options that name a button, once all the buttons are there.
  mutating func applyToAnswers(_ options: Options) throws {
    try apply(options, at: .afterButtons)
    guard !commands.isEmpty, workingFolder.isEmpty else { return }
    guard let folder = Files.resolved("."), Files.isFolder(folder) else {
      throw Failure(.badFile, tr("--on: the current folder is gone, or its name is not valid UTF-8"))
    }
    workingFolder = folder
    searchPath = Environment["PATH"] ?? ""
  }

  private mutating func apply(_ options: Options, at stage: OptionEffect.Stage) throws {
    for option in [Option].applied where options.has(option) && option.effect?.stage == stage {
      try option.effect?.apply(&self, option, options)
    }
  }
}
