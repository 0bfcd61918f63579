internal import PopcueBasics
internal import PopcueTime

extension Language {
  static let spanish: Language = Language(
    words: Spanish.days + Spanish.links + Spanish.repeats + Spanish.aroundTitles, ordinaryWords: Spanish.units,
    numbers: Spanish.numbers, ordinals: Spanish.ordinals, weekdays: Spanish.weekdays,
    shortWeekdays: ["lun", "mar", "mié|miér|miérc", "jue|juev", "vie|vier", "sáb", "dom"], months: Spanish.months,
    rules: Spanish.rules, lookalikes: ["Dom", "LA"])
}

private enum Spanish {
  static let weekdays = ["lunes", "martes", "miércoles", "jueves", "viernes", "sábado|sábados", "domingo|domingos"]
  static let months = [
    "enero|ene", "febrero|feb", "marzo|mzo", "abril|abr", "mayo|may", "junio|jun", "julio|jul", "agosto|ago",
    "septiembre|setiembre|sep|sept", "octubre|oct", "noviembre|nov", "diciembre|dic",
  ]

  static let numbers: [String] = {
    let small = [
      "cero", "un|uno|una", "dos|un par de", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez",
      "once",
      "doce", "trece", "catorce", "quince", "dieciséis", "diecisiete", "dieciocho", "diecinueve",
    ]
    let tens = ["veinte", "treinta", "cuarenta", "cincuenta", "sesenta", "setenta", "ochenta", "noventa"]
    return small
      + tens.flatMap { ten in
        [ten] + small[1...9].map { (ten == "veinte" ? "veinti|veinte y " : ten + " y ").followed(by: $0) }
      }
      + ["cien"]
  }()

  static let ordinals = [
    "primer|primero|primera|primeros", "segundo|segunda", "tercer|tercero|tercera", "cuarta", "quinto|quinta",
  ]

  static let units: Language.Table = [
    ("second", "segundos|seg"), ("minute", "minuto|minutos|min|mins|minutitos"),
    ("hour", "hora|horas|h|hs|hr|hrs|horita"),
    ("day", "día|días"), ("week", "semana|semanas"), ("fortnight", "quincena"), ("month", "mes|meses"),
    ("quarter", "trimestre|trimestres|cuarto"), ("year", "año|años|anio|anios"), ("half", "media|medio"),
    ("times", "veces"),
    (
      "working day",
      "día|días".followed(by: " hábil| hábiles| laborable| laborables| laboral| laborales| de semana| entre semana")
    ),
    ("tarde", "tarde|tardes"), ("night", "noche|noches"),
    ("morning", "temprano|mañanas|de madrugada|madrugada|de la madrugada|en la madrugada|por la madrugada"),
  ]

  static let days: Language.Table = [
    ("now", "ahora|ahora mismo|ya mismo"), ("today", "hoy|hoy mismo|el día de hoy"),
    ("tomorrow", "mañana|mñn|el día de mañana"),
    ("day after tomorrow", "pasado mañana|pasadomañana"), ("yesterday", "ayer"),
    ("day before yesterday", "anteayer|antier|antes de ayer"),
    ("last night", "anoche"), ("morning", "de la |por la |en la |a la |la ".followed(by: "mañana")),
    ("afternoon", "de la |por la |en la |a la |la ".followed(by: "tarde|tardecita") + "|a media tarde"),
    ("night", "de la |por la |en la |a la |la ".followed(by: "noche|nochecita")),
    ("noon", "|al |a |el |del |de ".followed(by: "mediodía|medio día")),
    ("midnight", "|a |a la |la |de la ".followed(by: "medianoche|media noche")),
    ("evening", "al atardecer|al anochecer"), ("late", "a última hora"), ("early", "a primera hora"),
    ("day before", "la víspera de|la víspera del"), ("same time", "a esta hora|a la misma hora|a esta misma hora"),
    ("weekend", "fin de semana|fines de semana|finde"),
    ("start", "|a |al ".followed(by: "principio|principios|inicio|inicios|comienzos")),
    ("end", "|a |al ".followed(by: "fin|final|finales|fines")),
    ("start", "a primeros"), ("mid", "mediados de|a mediados de"), ("30 minutes", "media hora|media horita"),
    ("90 minutes", "hora y media"),
    ("15 minutes", "cuarto de hora"), ("45 minutes", "tres cuartos de hora"),
    ("a few", "unos|unas|algunos|algunas|unos pocos"),
    ("sharp", "en punto"), ("all day", "todo el día"), ("christmas", "navidad|día de navidad"),
    ("christmas eve", "nochebuena"),
    ("new years eve", "nochevieja"),
    ("new years day", "año nuevo"), ("valentines day", "san valentín"), ("halloween", "halloween"),
    ("easter", "pascua|viernes santo|jueves santo|semana santa"),
  ]

  static let links: Language.Table = [
    ("at", "a|sobre|hacia|como a|a eso de|alrededor de|cerca de|tipo".followed(by: " las| la")),
    ("at", "tipo|a eso de"), ("las", "las"), ("around", "aproximadamente|más o menos|exactamente|como"),
    ("the", "el|la|los|el día"), ("of", "de|del|del día"),
    ("to", "a|al"), ("in", "en|dentro de|de aquí a|de aquí en"), ("and", "y|con"), ("or", "o"), ("less", "menos"),
    ("between", "entre|entre el"), ("from", "desde|desde el"), ("until", "hasta|hasta el|a más tardar"),
    ("starting", "a partir de|a partir del|empezando"), ("hence", "a partir de ahora|desde ahora"),
    ("for", "para|durante|por"),
    ("before", "antes|antes de|antes del"), ("after", "después de|después del|tras"), ("later", "después|más tarde"),
    ("ago", "hace"), ("this", "este|esta"),
    ("next", "próximo|próxima|próx|siguiente|que viene|q viene|que entra|entrante"),
    ("last", "último|últimos|última|pasado|pasada"), ("2nd last", "penúltimo"),
  ]

  static let repeats: Language.Table = [
    ("every", "cada|todos los|todas las"), ("daily", "diariamente|a diario|diaria"), ("weekly", "semanalmente|semanal"),
    ("every morning", "por las mañanas|en las mañanas"), ("every afternoon", "por las tardes|en las tardes"),
    ("every night", "por las noches|en las noches"),
    ("alternately", "alterno|alternos|por medio|sí y otro no"),
    ("monthly", "mensualmente|mensual"), ("yearly", "anualmente"), ("fortnightly", "quincenalmente"),
    ("weekdays", "entre semana|" + "los días|en días".followed(by: " laborables| hábiles| de semana| entre semana")),
    ("every other day", "día por medio|un día sí y otro no|día sí día no|en días alternos"),
    ("except", "excepto|salvo"),
    ("onetime", "una vez"), ("twice", "dos veces"), ("thrice", "tres veces"),
  ]

  static let aroundTitles: Language.Table = [
    (
      "remindme",
      "recuérdame|recuérdeme|recordame|recordarme|recuérdanos|acuérdame|avísame|avisarme|hazme acordar|haceme acordar|"
        + "no olvides|no olvidar|no te olvides|no me dejes olvidar|acuérdate|que no se me olvide|nuevo recordatorio|"
        + "puedes|podrías|puede|podés".followed(by: " recordarme| avisarme") + "|"
        + "me puedes|me podrías|me podés".followed(by: " recordar| avisar") + "|me recuerdas|"
        + "pon|ponme|poner|crea|crear|añade|agrega|programa".followed(by: " un recordatorio")
    ),
    ("reminder", "recordatorio"), ("hey", "oye|hola|che|ok"), ("please", "por favor|porfa"), ("thanks", "gracias"),
    ("saying", "que|de que|sobre"),
    ("wake me", "despiértame|despertame|levántame"), ("alarm", "alarma|despertador"),
    ("set an alarm", "pon|ponme|programa|configura".followed(by: " una alarma| la alarma| el despertador")),
    ("breakfast", "desayuno|desayunar"), ("lunch", "almuerzo|almorzar|comer"),
    ("work", "trabajo"), ("dinner", "cena|cenar"), ("party", "fiesta"), ("cinema", "cine|teatro|concierto"),
    ("bed", "dormir|acostarse|acostarme"), ("greeting", "buenos días|buenas tardes|buenas noches"),
  ]

  static let rules: [Rewrite] =
    [
      "<n> +.? +=º|=ª|=°|=o|er|ro|do|to -> #1",
      "<n> =segundo -> $1 second",
      "<n>|<nth> of? =mar|=Mar -> $1 march",
      "=cuarto <weekday>|day -> 4th $2",
      "this|every =mañana|=manana|=Mañana -> $1 morning",
      "<day>|this|every|and tarde -> $1 afternoon",
      "tomorrow and afternoon|night -> morning $2 $3",
      "<day>|this|every morning",
    ] + Rewrite.ofDates + [
      // "Las" before a number makes it a time, but only where a time is due: "comprar las 2 entradas" has none.
      "of|from|between|and|until|starting|before|after|for|at|<day> las <n>|<clock>|<dotted> -> $1 at $3",
      "of|from|between|and|until|starting|before|after|for|at|<day> =la 1|<clock> -> $1 at $3",
      "every_afternoon at <n>|<clock> -> every afternoon $2 $3",
      "at|to? 1? quarter for at <hour> -> at @6-15",
      "at|to? <n> minute? for at <hour> -> at @6-$2",
      "at <hour> and <hour> hour -> $1 @2 $3 @4",
      "at <n>|<clock>|<dotted> hour <mm>? minute? -> $1 @2+$4",
      "in|for|every|ago|a_few <amount> hour -> $1 $2_hours",
      "<amount> hour of -> $1_hours $3",
      "<day>|<short> <n>|<clock>|<dotted> hour <mm>? minute? -> $1 @2+$4",
      "<hour>|<dotted> =hs|=hrs -> @1",
      "13|14|15|16|17|18|19|20|21|22|23 hour -> @1",
      "at <n>|<dotted> <mm>? -> $1 @2+$3",
      "at <n> hour? -> $1 $2:00",
      "<clock> hour -> $1",

      "<hour> and|less half|quarter|<mm> morning|afternoon|night -> @1 $2 $3 $4",
      "<hour> morning|afternoon|night|noon -> @1 $2",
      "<clock> of tarde -> $1 afternoon", "<clock> of night -> $1 $3",
      "<clock> and half -> @1+30",
      "<clock> and quarter -> @1+15",
      "<clock> and 3 cuartos -> @1+45",
      "<clock> and <mm> minute? -> @1+$3",
      "<clock> less 1? quarter -> @1-15",
      "<clock> less <n> minute? -> @1-$3",
      "noon|midnight and half|quarter -> $3_past_$1",

      // The "tarde" lasts until nine, and so is more than the English afternoon.
      "<clock> sharp? afternoon -> $1 pm",
      "this afternoon at <clock> -> today $3 $4 pm",
      "every afternoon at <clock> -> $1 day $3 $4 pm",
      "afternoon at <clock> -> at $3 pm",
      "in a_few <amount> -> $1 $3",
    ] + Rewrite.ofLengths + [
      "of|from at? <hour>|<clock> to|at|until at? <hour>|<clock> -> from @3 to @6",
      "between at <clock> and at? <hour>|<clock> -> $1 $3 and @6",
      "from|until|starting|before|after at <clock> -> $1 $3",
      "of <weekday>|<short>|<n>|<nth>|<date> to <weekday>|<short>|<date> -> from $2 to $4",
      "<n> to <n> -> title",
      "less -> except",
    ] + Rewrite.ofWordOrder + [
      "except the <weekday>|weekend -> $1 $3",
      "and the <weekday> -> $1 $3",
      "=los|=Los <weekday>|weekend -> every $2", "=los|=Los <nth>|last <weekday> -> every $2 $3",
      "the <weekday> -> on $2",
      "the <n> of|at",
      "every day <n> -> $1 month_on_the_#3",
      "every <n> of -> $1 #2 $3",
      "for the|on -> $2",
      // "De hoy en quince días" is a fortnight, and is also said without its last word.
      "<day> in 15_days -> $1 $2 15",
      "onetime|twice|thrice|times for|to|at <unit> -> $1 per $3",
    ] + Rewrite.ofCompany + [
      // "Domingo" is also a name.
      "<weekday> to|and =Domingo -> $1 $2_$3",
      "to|and|santo =Domingo -> $1 name",
    ]
}
