internal import PopcueBasics
internal import PopcueSystem

/// For a fault that the app has no handler to hear of.
package func warn(_ text: String) {
  printError("popcue: " + tr("warning: \(text)"))
}
