internal import PopcueModel

/// When to show a notification, as the user spelled it.
package enum Timing: Equatable, Sendable {
  case now
  case after(String)
  case at(String)
  case every(String)
  case near(String)
}

extension Timing {
  /// The spelling together with the word after it, if that reads as a time too, as when quotes were left out.
  package func extended(by word: String, time: TimeContext) -> String? {
    let spelled: (text: String, make: (String) -> Timing)? =
      switch self {
      case .after(let text): (text, Timing.after)
      case .at(let text): (text, Timing.at)
      case .every(let text): (text, Timing.every)
      case .now, .near: nil
      }
    guard let (text, make) = spelled, word.utf8.count <= 40,
      word.contains(where: \.isNumber) || ["am", "pm", "noon"].contains(word.lowercased()),
      Int(word) == nil
    else { return nil }
    var schedule = Schedule()
    return (try? time.plan(&schedule, make("\(text) \(word)"), Options())) == nil ? nil : "\(text) \(word)"
  }
}
