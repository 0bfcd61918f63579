internal import PopcueBasics
internal import PopcueTime

extension Language {
  static let french: Language = Language(
    words: French.days + French.links + French.repeats + French.aroundTitles, ordinaryWords: French.units,
    numbers: French.numbers, ordinals: French.ordinals, weekdays: French.weekdays.map { $0.followed(by: "|s") },
    shortWeekdays: French.weekdays.map { String($0.prefix(3)) }, months: French.months, rules: French.rules,
    elisions: ["d'", "qu'"], lookalikes: ["Sam", "LA", "A"])
}

private enum French {
  static let weekdays = ["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"]
  static let months = [
    "janvier|janv|jan", "février|févr|fév", "mars", "avril|avr", "mai", "juin", "juillet|juil|juill", "août",
    "septembre|sep",
    "octobre|oct", "novembre|nov", "décembre|déc",
  ]

  static let numbers: [String] = {
    let small = [
      "zéro", "un|une", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix", "onze", "douze",
      "treize",
      "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf",
    ]
    let tens = [
      ("vingt", 9), ("trente", 9), ("quarante", 9), ("cinquante", 9), ("soixante", 19),
      ("quatre-vingt|quatre-vingts", 19),
    ]
    return small
      + tens.flatMap { ten, most in [ten] + small[1...most].map { ten.followed(by: " | et ").followed(by: $0) } }
      + ["cent"]
  }()

  static let ordinals = [
    "premier|première|premiers", "deuxième|second|deuxièmes", "troisième|troisièmes", "quatrième", "cinquième",
  ]

  static let units: Language.Table = [
    ("second", "seconde|secondes|sec"), ("minute", "minute|minutes|min|mins|mn"), ("hour", "heure|heures|h|hr|hrs"),
    ("day", "jour|jours|journée|j"), ("week", "semaine|semaines|sem"), ("fortnight", "quinzaine"),
    ("month", "mois|mois-ci"),
    ("quarter", "trimestre|trimestres|quart"), ("year", "an|ans|année|années"), ("half", "demi|demie"),
    ("times", "fois"), ("70", "septante"), ("80", "huitante"), ("90", "nonante"), ("morning", "matin|matins|matinée"),
    ("evening", "soir|soirs"), ("night", "nuit|nuits"),
    ("working day", "jour|jours".followed(by: " ouvré| ouvrés| ouvrable| ouvrables| de semaine")),
  ]

  static let days: Language.Table = [
    ("now", "maintenant|tout de suite|immédiatement"), ("today", "aujourd'hui|aujourdhui|auj|ajd|ce jour"),
    ("tomorrow", "demain"), ("day after tomorrow", "après-demain"), ("yesterday", "hier"),
    ("day before yesterday", "avant-hier"),
    (
      "morning",
      "en avant-midi|l'avant-midi|de l'avant-midi|du matin|le matin|au matin|du mat|dans la matinée|en matinée"
    ),
    ("afternoon", "|de l'|l'|dans l'|en ".followed(by: "après-midi|après-midis|aprèm|aprèsmidi")),
    ("evening", "du soir|le soir|au soir|en soirée|dans la soirée"), ("night", "la nuit|dans la nuit|de la nuit"),
    ("noon", "midi|midis|le midi"), ("today noon", "ce midi"), ("midnight", "minuit"),
    ("same time", "à la même heure|même heure|à cette heure|à cette heure-ci"),
    ("weekend", "week-end|weekend|week-ends|weekends"), ("start", "début|au début|en début"),
    ("end", "fin|la fin|à la fin|en fin"),
    ("mid", "mi"), ("all day", "toute la journée"), ("30 minutes", "demi-heure|demie heure"),
    ("15 minutes", "quart d'heure|quarts d'heure"),
    ("45 minutes", "trois quarts d'heure|trois quart d'heure"), ("a few", "quelques"),
    ("sharp", "pile|précises|pétantes"),
    ("Europe/Paris", "heure de paris"), ("christmas", "noël|jour de noël"),
    ("christmas eve", "réveillon de noël|veille de noël"),
    ("new years eve", "saint-sylvestre"), ("new years day", "jour de l'an|nouvel an"),
    ("valentines day", "saint-valentin"),
    ("halloween", "halloween"), ("easter", "pâques|lundi de pâques|vendredi saint|pentecôte|lundi de pentecôte"),
    ("day before", "la veille de|la veille du"), ("day after", "le lendemain de|le lendemain du"),
    ("unclear", "semaines paires|semaines impaires"),
  ]

  static let links: Language.Table = [
    ("at", "à|vers|vers les|sur les coups de|aux alentours de|aux environs de|autour de|à environ"),
    ("around", "environ|à peu près|exactement"), ("the", "le|la|l|les"), ("of", "de|d|du|des"), ("to", "au"),
    ("in", "dans|ds|en|d'ici|d'ici à|sous"), ("and", "et"), ("or", "ou"), ("less", "moins"), ("between", "entre"),
    ("until", "jusqu'à|jusqu'au|jusqu'en|jusque|au plus tard"),
    ("starting", "à partir de|à partir du|à partir d|dès|à compter du"),
    ("hence", "à partir de maintenant"), ("for", "pour|pendant|durant"), ("before", "avant"),
    ("after", "après|après le|après la"),
    ("later", "plus tard"), ("ago", "il y a"), ("this", "ce|cet|cette"),
    ("next", "prochain|prochaine|suivant|suivante|qui vient"),
    ("last", "dernier|dernière|derniers|passé|passée"), ("2nd last", "avant-dernier"), ("week", "semaine-ci"),
  ]

  static let repeats: Language.Table = [
    ("every", "chaque|tous les|toutes les|tout les|ts les|à chaque|à tous les|à toutes les"),
    ("daily", "quotidiennement|tlj|quotidien|quotidienne"), ("weekly", "hebdomadairement|hebdomadaire|hebdo"),
    ("monthly", "mensuellement|mensuel|mensuelle"),
    ("yearly", "annuellement"),
    ("weekdays", "en semaine|les jours de semaine|les jours ouvrés|les jours ouvrables|les jours de la semaine"),
    ("except", "sauf|excepté|hormis"), ("alternately", "sur deux|sur 2"), ("onetime", "une fois"),
    ("twice", "deux fois"),
    ("thrice", "trois fois"), ("per", "par"),
  ]

  static let aroundTitles: Language.Table = [
    (
      "remindme",
      "rappelle|rappelles|rappel|rappelez|préviens|prévenez|avertis".followed(by: "-moi|-nous")
        + "|fais-moi penser|faites-moi penser|n'oublie pas|n'oubliez pas|ne pas oublier|"
        + "pense à|penser à|pensez à|nouveau rappel|"
        + "|peux-tu |tu peux |pourrais-tu |pouvez-vous |est-ce que tu peux |merci de ".followed(
          by: "me rappeler|me prévenir|me faire penser")
        + "|" + "mets|mets-moi|met|mettre|crée|créer|ajoute|ajouter|programme".followed(by: " un rappel")
    ),
    ("reminder", "rappel"), ("hey", "dis|salut|ok"), ("please", "s'il te plaît|s'il vous plaît|stp|svp"),
    ("thanks", "merci"), ("saying", "que"),
    ("wake me", "réveille-moi|réveillez-moi|réveilles-moi"), ("alarm", "réveil|alarme"),
    ("set an alarm", "mets|met|règle|programme".followed(by: " une alarme| un réveil| le réveil")),
    ("breakfast", "petit-déjeuner"), ("lunch", "déjeuner"),
    ("work", "travail|boulot"), ("dinner", "dîner|souper|apéro"), ("party", "fête|soirée"),
    ("cinema", "cinéma|ciné|théâtre|concert"), ("bed", "coucher|dormir"),
  ]

  static let rules: [Rewrite] =
    [
      "<n> +er|re|ere|e|eme|ieme|nd -> #1",
      "<n>|<nth> =sept|=Sept -> $1 september",
      "<n> =mar -> $1 march",
      "this day -> today", "before +- +noon -> morning", "end|start of party at -> evening $4",
      "end|start of? morning|afternoon at -> $3 $4",
      "end|start of? morning|afternoon|party -> unclear",
    ] + Rewrite.ofDates + [
      // The same word counts hours and tells the time.
      "aux <amount> hour|minute -> every $2 $3",
      "in|for|every|ago|plus <amount> hour <mm>? +minute? -> $1 $2_hours_$4_$5",
      "<length> and? <amount> hour -> $1_$3_hours",
      "in|for|ago <amount> <unit> and? <amount> hour -> $1 $2_$3s_$5_hours",
      "at 1|2 hour every -> $1 @2 $4",
      "1|2 hour every|per|daily -> $1_hours $3",
      "at <n> hour of -> $1 @2 $4", "<amount> hour before|after|later|of -> $1_hours $3",
      "dinner|party|cinema <day>? at 5|6 hour <mm>? -> $1 $2 $3 @4+$6",
      // Whoever writes "6h" would write "18h" for the evening. For the smaller hours, that is less sure.
      "5 +hour -> 05 $2", "6 +hour -> 06 $2",
      "<n>|<clock>|<dotted> hour <mm>? minute? -> @1+$3",
      "at <n> hour -> $1 $2:00",
      "<clock> and half -> @1+30",
      "<clock> and? 1? quarter -> @1+15",
      "<clock> 3 quarts -> @1+45",
      "<clock> and <mm> minute -> @1+$3",
      "<clock> less the|1? quarter -> @1-15",
      "<clock> less <n> minute? -> @1-$3",
      "noon|midnight and half|quarter -> $3_past_$1",
      "noon|midnight less the? quarter -> quarter_to_$1",
      "noon|midnight less <n> -> $3_minutes_to_$1",
      "noon|midnight <mm> -> $2_minutes_past_$1",
      "<clock> around -> $1",
    ] + Rewrite.ofLengths + [
      "<length> <n> minute -> $1_$2_minutes",
      "of|from <hour>|<clock> at <clock>|noon|midnight -> from @2 to $4",
      "of noon|midnight at <clock> -> from $2 to $4",
      "<clock> at <clock> -> $1 to $3",
      "between <hour> and <clock> -> $1 @2 $3 $4",
      "<hour> - <clock> -> @1 $2 $3",
      "of <weekday>|<short>|<n>|<nth>|<date> to <weekday>|<short>|<date> -> from $2 to $4",

      "<n> at <n> -> title",
      "1_day alternately -> every_other_day",
      "1_week alternately -> every_other_week",
      "1_month alternately -> every_other_month",
    ] + Rewrite.ofWordOrder + [
      "=les|=Les <weekday>|weekend -> every $2",
      "the <weekday> -> on $2",
      "the <n> of|at",
      "every <n> of -> $1 #2 $3",
      "in <day>|<date> -> by $2",

    ] + Rewrite.ofCompany
}
