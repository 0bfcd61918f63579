import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem

// What is shown at once may be a script's last word, so a fault in its decoration does not cost the notification.
// What is scheduled is refused, since its sender is there to put it right.
extension Context {
  var optionsWithProgressInRange: Options {
    guard let text = options[.progress], let number = Double(text.removingSuffix("%") ?? text), !number.isNaN,
      !(0...100).contains(number)
    else { return options }
    let bound = number < 0 ? "0" : "100"
    warn(tr("--progress: \(text.quoted) is not from 0 to 100, and is shown as \(bound)"))
    var mended = options
    mended.given.append((.progress, bound))
    return mended
  }

  /// Throws only if nothing would be left to show.
  func shedUnreadableFiles(of content: inout Content) throws {
    var failures: [Failure] = []
    content.dropFiles { path, limit in
      guard let failure = Failure.catching({ _ = try OpenFile(regular: path, limit: limit) }) else { return false }
      failures.append(failure)
      return true
    }
    if content.isEmpty, let failure = failures.first { throw failure }
    for failure in failures { warn(tr("\(failure). It is shown without that file.")) }
  }
}
