/// What people say to an assistant around the title: "can you remind me to", "please set a reminder for".
struct LeadIn {
  /// They stand between a lead-in, or the time after it, and the title.
  static let connectors: Set<String> = [
    "to", "of", "about", "abt", "that", "for", "re", "regarding", "called", "named", "titled", "saying", "too", "-",
    "–", "—",
  ]

  private static let courtesies = [
    "hey", "hi", "hello", "ok", "okay", "please", "pls", "plz", "kindly", "just", "also", "and", "so", "can you",
    "could you", "would you", "will you", "can u", "can i", "could i", "help me", "i want", "i need", "i'd like",
    "i would like", "i'll need", "you to", "to", "be sure", "make sure", "make sure you", "do you", "siri", "alexa",
    "google",
    "popcue",
  ].asWordLists
  private static let requests = [
    "remind me", "remind us", "remind myself", "/remind me", "/remind", "remindme", "/remindme", "remid me", "remnd me",
    "reminde me", "remaind me", "reming me", "new reminder", "be reminded", "notify me", "alert me",
    "mind reminding me", "let me know", "ping me", "nag me", "warn me", "don't forget", "dont forget", "do not forget",
    "don't let me forget",
    "dont let me forget", "do not let me forget",
  ].asWordLists
  /// Titles start with these too, as in "Remember the milk", so a connector or a time has to follow.
  private static let weakRequests = ["remember", "remind", "reminder", "reminding", "tell me", "note to self"]
    .asWordLists
  private static let verbs = [
    "set", "set up", "setup", "set me", "create", "add", "make", "make me", "schedule", "put", "put in", "give me",
    "send me", "get", "have", "start",
  ].asWordLists
  private static let lists = ["to", "on", "in"].flatMap { word in
    ["calendar", "reminders", "schedule"].map { "\(word) my \($0)" }
  }.asWordLists
  private static let fillers = ["again", "for me", "set", "please", "also"].asWordLists

  /// The sentence without it.
  private(set) var words: [SentenceWord]
  /// For a sentence that has no other title, such as "Set alarm for 7am". Empty if there is no lead-in.
  private(set) var text: String = ""

  /// It stands at the start, after nothing but a time, or before nothing but a time.
  init(in sentence: [SentenceWord]) {
    words = sentence
    let firstOther = sentence.firstIndex { !$0.isKnown } ?? sentence.count
    let lastOther = sentence.lastIndex { !$0.isKnown && !["please", "it", "that"].contains($0.key) } ?? 0
    for start in sentence.indices where start <= firstOther || start + 8 >= lastOther {
      guard let (end, time) = request(at: start) else { continue }
      let isTrailing = start > firstOther
      guard !isTrailing || (end > lastOther && sentence[..<start].contains { !$0.isKnown }) else { continue }
      text = (sentence[start..<time.lowerBound] + sentence[time.upperBound..<end]).text
      let rest = isTrailing ? withoutPronoun(sentence[end...]) : withoutConnector(sentence[end...])
      if time.count == 1, sentence[time.lowerBound].tokens[0].keyword == .repeat {
        // "A recurring reminder" has to say how often. If it does not, the word is left at the end to be asked about.
        let saysHowOften = sentence.contains { $0.tokens.contains(where: \.recurs) }
        words = sentence[..<start] + [.gap] + rest + (saysHowOften ? [] : sentence[time])
      } else {
        words = sentence[..<start] + [.gap] + sentence[time] + (time.isEmpty ? [] : [.gap]) + rest
      }
      return
    }
    dropList()
  }

  /// The same lead-in, around other words.
  func with(_ words: [SentenceWord]) -> LeadIn {
    var leadIn = self
    leadIn.words = words
    return leadIn
  }

  /// The words around the title in "add the dentist to my calendar".
  private mutating func dropList() {
    let verb = endOfCourtesies(at: 0)
    guard ["add", "put"].contains(words.key(at: verb)) else { return }
    for start in words.indices.dropFirst(verb + 2) {
      guard let end = words.end(ofAny: Self.lists, at: start) else { continue }
      words = [.gap] + words[verb + 1..<start] + words[end...]
      return
    }
  }

  private func endOfCourtesies(at start: Int) -> Int {
    var index = start
    while let end = words.end(ofAny: Self.courtesies, at: index), end - start < 12 { index = end }
    return index
  }

  /// Where the one that starts here ends, and the time within it, as in "set a daily reminder".
  private func request(at start: Int) -> (end: Int, time: Range<Int>)? {
    let index = endOfCourtesies(at: start)
    var found = words.end(ofAny: Self.requests, at: index).map { (end: $0, time: $0..<$0) } ?? namedThing(at: index)
    if found == nil, let end = words.end(ofAny: Self.weakRequests, at: index), isFollowedUp(at: end) {
      found = (end, end..<end)
    }
    while let end = found.flatMap({ words.end(ofAny: Self.fillers, at: $0.end) }), isFollowedUp(at: end) {
      found?.end = end
    }
    return found
  }

  /// `set a reminder`, `a new reminder`, `set an alarm`.
  private func namedThing(at start: Int) -> (end: Int, time: Range<Int>)? {
    var index = words.end(ofAny: Self.verbs, at: start) ?? start
    let hasVerb = index > start
    while ["a", "an", "another", "new", "quick"].contains(words.key(at: index)) { index += 1 }
    guard index > start, words.key(at: index) != "the",
      let noun = (index..<min(index + 5, words.count)).first(where: { !words[$0].isKnown })
    else { return nil }
    // "Add alert for disk usage" and "get a timer" are tasks.
    let isClock = ["alarm", "timer", "alert"].contains(words[noun].key) && ["set", "start"].contains(words[start].key)
    let isReminder = words[noun].key == "reminder"
    guard (isReminder && hasVerb) || ((isReminder || isClock) && isFollowedUp(at: noun + 1)) else { return nil }
    return (noun + 1, index..<noun)
  }

  private func isFollowedUp(at index: Int) -> Bool {
    index == words.count || words[index - 1].endsClause || Self.connectors.contains(words[index].key)
      || SentenceScan.startsTime(words, at: index)
  }

  /// The "for" of "a reminder for 7 to call Bob" becomes "at", which makes an hour of the number.
  private func withoutConnector(_ rest: ArraySlice<SentenceWord>) -> [SentenceWord] {
    guard let first = rest.first, Self.connectors.contains(first.key) else { return Array(rest) }
    let after = Array(rest.dropFirst())
    let isNumber = after.first?.tokens.first?.cardinal != nil && after[0].tokens.count { $0.keyword == nil } == 1
    let standsAlone =
      after.count == 1 || Self.connectors.contains(after.key(at: 1)) || Self.startsDay(after.dropFirst())
    guard first.key == "for", isNumber, standsAlone, after.key(at: 2).first?.isNumber != true else { return after }
    return [SentenceWord(text.lowercased().hasSuffix("timer") ? "in" : "at")] + after
  }

  private static func startsDay(_ words: ArraySlice<SentenceWord>) -> Bool {
    guard let token = words.first?.tokens.first else { return false }
    return (token.nearDay ?? token.weekday) != nil
      || [.tonight, .this, .next, .on, .every, .in].contains(token.keyword)
  }

  /// The end of "remind me about it".
  private func withoutPronoun(_ rest: ArraySlice<SentenceWord>) -> [SentenceWord] {
    let pronoun = rest.prefix(2).firstIndex { ["it", "that"].contains($0.key) }
    return pronoun.map { Array(rest[($0 + 1)...]) } ?? withoutConnector(rest)
  }
}
