internal import PopcueBasics
internal import PopcueModel

extension CalendarRule {
  /// The rule as a cron line, for one that came from cron.
  var cronLine: String {
    func field(_ numbers: [Int]) -> String {
      let runs = Set(numbers).sorted().runs.map {
        $0.count > 1 ? "\($0.lowerBound)-\($0.upperBound)" : "\($0.lowerBound)"
      }
      return runs.joined(separator: ",").nonEmpty ?? "*"
    }
    // Only a field that starts with a star makes cron ask for the day and the weekday together.
    let needsBoth = !matchesDayOrWeekday && !days.isEmpty && !weekdays.isEmpty
    let dayField = needsBoth && days.contains(1) ? "*/31,\(field(days))" : field(days)
    let weekdayField = needsBoth && !days.contains(1) ? "*/7,\(field(weekdays))" : field(weekdays)
    let hourField = isHourly ? "*" : field(times.map { $0 / 3600 })
    return [field(times.map { $0 / 60 % 60 }), hourField, dayField, field(months), weekdayField].joined(separator: " ")
  }
}
