internal import PopcueBasics
internal import PopcueTime

extension Language {
  static let german: Language = Language(
    words: German.days + German.compounds + German.links + German.repeats + German.aroundTitles,
    ordinaryWords: German.units, numbers: German.numbers, ordinals: German.ordinals, weekdays: German.weekdays,
    shortWeekdays: ["mo", "di", "mi", "do", "fr", "sa", "so"], months: German.months,
    rules: German.rules, lookalikes: ["do", "so"])
}

private enum German {
  /// The endings of an adjective.
  private static let cases = "e|en|er|es|em"

  static let weekdays = ["montag", "dienstag", "mittwoch", "donnerstag", "freitag", "samstag|sonnabend", "sonntag"]
  static let months = [
    "januar|jänner|jan|jän", "februar|feber|feb|febr", "märz|mär|mrz", "april|apr", "mai", "juni|jun", "juli|jul",
    "august|aug", "september|sep|sept", "oktober|okt", "november|nov", "dezember|dez",
  ]

  static let numbers: [String] = {
    let small = [
      "null", "ein", "zwei|zwo", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn", "elf", "zwölf",
      "dreizehn", "vierzehn", "fünfzehn", "sechzehn", "siebzehn", "achtzehn", "neunzehn",
    ]
    let tens = ["zwanzig", "dreißig", "vierzig", "fünfzig", "sechzig", "siebzig", "achtzig", "neunzig"]
    var all = small + tens.flatMap { ten in [ten] + small[1...9].map { $0.followed(by: "und" + ten) } } + ["hundert"]
    all[1] = "ein".followed(by: "|s|" + cases) + "|ner|nem"
    return all
  }()

  static let ordinals: [String] = (1...31).map { number in
    let stem = [1: "erst", 3: "dritt", 7: "siebt|siebent", 8: "acht"][number]
    return (stem ?? numbers[number].followed(by: number < 20 ? "t" : "st")).followed(by: cases)
  }

  static let units: Language.Table =
    [
      ("second", "sekunde|sekunden|sek"), ("minute", "minute|minuten|min|minütchen"),
      ("hour", "stunde|stunden|std|stündchen|h"), ("day", "tag|tage|tagen|tages"), ("week", "woche|wochen"),
      ("month", "monat|monate|monaten|monats"), ("quarter", "quartal|quartale|quartalen|quartals|viertel"),
      ("year", "jahr|jahre|jahren|jahres"), ("half", "halb|einhalb|ein halb|" + "halb".followed(by: cases)),
      ("working day", "werktag|arbeitstag|wochentag".followed(by: "|e|en")), ("1.5", "anderthalb|eineinhalb"),
      ("morning", "früh|vormittag"), ("afternoon", "nachmittag"), ("evening", "abend"), ("night", "nacht"),
      ("uhr", "uhr"), ("dreiviertel", "dreiviertel"), ("times", "mal"),
    ] + (2...12).map { ("\($0).5", numbers[$0].followed(by: "einhalb| einhalb| ein halb")) }

  static let days: Language.Table = [
    ("now", "jetzt|sofort|genau jetzt|jetzt gleich"), ("today", "heute|heut"), ("tomorrow", "morgen"),
    ("day after tomorrow", "übermorgen"), ("yesterday", "gestern"), ("day before yesterday", "vorgestern"),
    ("morning", "morgens|vormittags|am morgen|am vormittag|in der früh|in der frühe|frühmorgens|früh morgens"),
    ("afternoon", "nachmittags|am nachmittag|nachm"), ("evening", "abends|am abend"),
    ("night", "nachts|in der nacht"), ("noon", "mittag|mittags|am mittag|zu mittag"), ("midnight", "mitternacht"),
    ("same time", "um diese zeit|zur gleichen zeit|zur selben zeit|um die gleiche zeit|um dieselbe zeit"),
    ("weekend", "wochenende"), ("all day", "ganztägig|ganztags|den ganzen tag"), ("cw", "kw|kalenderwoche"),
    ("start", "anfang|beginn"), ("end", "ende|am ende|zum ende"),
    ("mid", "mitte"),
    ("end of the month", "|am |zum ".followed(by: "monatsende|monatsletzten")),
    ("start of the month", "|am |zum ".followed(by: "monatsanfang|monatsersten")),
    ("end of the year", "jahresende"), ("30 minutes", "halb".followed(by: cases).followed(by: " stunde| std")),
    ("6 months", "halb".followed(by: cases).followed(by: " jahr")), ("15 minutes", "viertelstunde|viertel stunde"),
    ("45 minutes", "dreiviertelstunde|dreiviertel stunde|drei viertel stunde|drei viertel stunden"),
    ("a few", "ein paar|paar|wenigen|einigen"), ("CET", "mez"), ("CEST", "mesz"),
    ("christmas eve", "heiligabend|heilig abend|heiligen abend"), ("christmas", "weihnachten"),
    ("new years eve", "silvester|sylvester"), ("new years day", "neujahr|neujahrstag"),
    ("valentines day", "valentinstag"), ("halloween", "halloween"),
    ("easter", "ostern|karfreitag|ostersonntag|ostermontag|pfingsten|pfingstmontag|himmelfahrt"),
    ("late", "am späten|späten"), ("early", "am frühen|frühen"),
    ("unclear", "kurz vor|kurz nach|feierabend|" + "geraden|ungeraden|gerade|ungerade".followed(by: " woche| wochen")),
  ]

  /// "Montags", "Montagabend" and "montagabends".
  static let compounds: Language.Table = zip(Vocabulary.weekdays, weekdays).flatMap { english, german in
    let parts = [
      ("morning", "morgen|vormittag"), ("noon", "mittag"), ("afternoon", "nachmittag"), ("evening", "abend"),
      ("night", "nacht"),
    ]
    return [(english + "s", german.followed(by: "s")), (english + " morning", german.followed(by: "früh"))]
      + parts.flatMap { part, ending in
        [
          ("\(english) \(part)", german.followed(by: ending)),
          ("\(english)s \(part)", german.followed(by: ending).followed(by: "s")),
        ]
      }
  }

  static let links: Language.Table = [
    ("at", "um|punkt|um punkt|genau um|um genau|pünktlich um|gegen|um ca|um circa|um etwa|um ungefähr|etwa um|ca um"),
    ("around", "circa|zirka|ca|ca .|etwa|ungefähr|genau|rund|knapp"), ("on", "am|zum"), ("the", "der|die|das|den|dem"),
    ("of", "des"), ("in", "in|im|innerhalb von|innerhalb|binnen"), ("and", "und|sowie"), ("or", "oder"),
    ("from", "von|vom"), ("until", "bis|bis zum|bis zur|bis spätestens|spätestens|bis einschließlich"),
    ("between", "zwischen"), ("starting", "ab|ab dem"), ("hence", "ab jetzt|von jetzt an"), ("for", "für"),
    ("before", "vor|vor dem|vor der|vorher|davor"), ("after", "nach|nach dem|nach der"), ("later", "später"),
    ("this", "dies".followed(by: cases)), ("next", "nächst".followed(by: cases)),
    ("coming", "kommend|folgend".followed(by: cases)), ("afternext", "übernächst".followed(by: cases)),
    ("last", "letzt|vergangen|vorig".followed(by: cases)), ("2nd last", "vorletzt".followed(by: cases)),
  ]

  static let repeats: Language.Table = [
    ("every", "jed".followed(by: cases) + "|alle|an jedem|immer|immer am|immer an|jeweils am"),
    ("hourly", "stündlich"), ("daily", "täglich|tägl|tgl"), ("weekly", "wöchentlich|wöchentl"),
    ("fortnightly", "zweiwöchentlich|vierzehntägig|vierzehntäglich"), ("monthly", "monatlich|monatl"),
    ("quarterly", "vierteljährlich|quartalsweise"), ("yearly", "jährlich"), ("every 6 months", "halbjährlich"),
    ("every 30 minutes", "halbstündlich"), ("every 15 minutes", "viertelstündlich"), ("every minute", "minütlich"),
    ("weekdays", "werktags|wochentags|werktäglich|an werktagen|an wochentagen|an arbeitstagen|unter der woche"),
    ("weekends", "wochenends|an wochenenden|an den wochenenden"), ("except", "außer|ausgenommen|aber nicht"),
    ("onetime", "einmal|ein mal"), ("twice", "zweimal|zwei mal"), ("thrice", "dreimal|drei mal"), ("per", "pro|je"),
  ]

  static let aroundTitles: Language.Table = [
    (
      "remindme",
      "erinnere|erinner|erinnre|benachrichtige".followed(by: " mich| uns| mich mal| mich doch")
        + "|erinnern sie mich|nicht vergessen|"
        + "vergiss nicht|denk daran|denke daran|denk dran|sag mir bescheid|neue erinnerung|"
        + "kannst du|könntest du|würdest du|können sie".followed(by: " mich") + "|"
        + "erstelle|erstell|setze|setz|stelle|stell|mach|mache".followed(by: " eine erinnerung| mir eine erinnerung")
    ),
    ("reminder", "erinnerung"), ("hey", "hey|hallo|ok"), ("please", "bitte"), ("thanks", "danke"),
    ("saying", "an|ans|dass|" + "daran|dran|daran erinnern|dran erinnern|erinnern ,".followed(by: "| dass| , dass")),
    ("closing", "erinnern"), ("wake me", "weck mich|wecke mich"), ("up", "auf"), ("alarm", "wecker"),
    ("wake", "aufstehen"),
    ("set an alarm", "stell|stelle".followed(by: " einen wecker| den wecker| mir einen wecker") + "|wecker stellen"),
    ("breakfast", "frühstück"), ("lunch", "mittagessen"), ("work", "arbeit"),
    ("dinner", "abendessen|abendbrot"), ("party", "party|feier|kneipe"), ("cinema", "kino|theater|konzert"),
    ("bed", "bett|schlafen"), ("greeting", "guten morgen|guten abend|gute nacht"),
  ]

  static let rules: [Rewrite] =
    [
      // "So um acht" is about eight, and not on Sunday.
      "=so at|around -> $2",
      "<n> =mo -> $1 month", "=so morning -> title", "14 -? tagig|taglich|daily -> fortnightly",
      "<n> +te|ten|ter|tem|ste|sten|ster -> #1",
      "on|the|every|from|until|starting|and|before|after <n> +. -> $1 #2",
      "<n> +. <month>|<weekday>|<unit>|-|until|and|of|in -> #1 $3",

      "<day>|<short>|every|this =morgen|=Morgen|=MORGEN -> $1 morning",

    ] + Rewrite.ofDates + [
      "<n>|<dotted>|<clock> uhr <mm>? -> @1+$3",

      // An hour that does not exist still has to look like one, to be refused.
      "<n> uhr -> $1:00",
      "<clock> hour -> $1",
      "at|from|until|<day>|<short> <n>|<dotted> +hour +<mm>? -> $1 @2+$4",
      "<dotted> at|<clock> -> $1. $2", "<nth> <nth> -> unclear", "in <n> hour <mm> minute? -> $1 $2_hours_$4_minutes",
      "half <hour>|<clock> -> @2-30",
      "3 quarter <hour>|<clock> -> @3-15",
      "dreiviertel <hour>|<clock> -> @2-15",
      "1? quarter after|starting <hour>|<clock> -> @4+15",
      "1? quarter before <hour>|<clock> -> @4-15",
      "quarter <hour>|<clock> -> @2-45",
      "<n> minute? after <hour>|<clock> -> @4+$1",
      "<n> minute? before <hour>|<clock> -> @4-$1",
    ] + Rewrite.ofLengths + [
      "at <hour> <mm>? -> $1 @2+$3",
      "from|between? <hour> until|and|-|, <clock> -> $1 @2 $3 $4",

      "up <clock> -> at $2", "up <length> -> for $2",
      "saying christmas|christmas_eve|new_years_eve|new_years_day|easter -> on $2",
      "before <length> -> $2_ago",
      "<length> lang -> for $1",
      "on|the? afternext <weekday>|<unit> -> $3_after_next",
      "on|in the? next|this|coming|last <weekday>|<unit> -> $2 $3 $4",
      "<unit> in|of month|year|quarter -> $1 of_the $3",
      "<nth>|<weekday>|last in month|year|quarter -> $1 of_the $3",
      // Without a month, "jeden zweiten Montag" skips a week. With one, the first of these rules claims it.
      "every 2nd <weekday> of|of_the|in -> $1 2nd_$3 $4",
      "every 2nd <weekday>|<unit> -> $1 other $3",
      "every 3rd day -> $1 3_days",
      "<short> at",
    ] + Rewrite.ofCompany
}
