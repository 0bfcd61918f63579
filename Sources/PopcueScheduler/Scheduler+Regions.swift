internal import Glibc
internal import PopcueModel

// Requests that fire on crossing the edge of a region.
extension Scheduler {
  /// A new position, good to within `accuracy` metres. The first sure one only establishes the side.
  package func located(latitude: Double, longitude: Double, accuracy: Double) throws {
    for var pending in try regions() {
      let schedule = pending.request.schedule
      guard let region = schedule.trigger.region,
        let isInside = region.surelyContains(latitude: latitude, longitude: longitude, accuracy: accuracy),
        isInside != pending.isInside
      else { continue }
      let hasCrossed = pending.isInside != nil && (isInside ? region.firesOnEntry : region.firesOnExit)
      pending.isInside = isInside
      guard hasCrossed, now >= schedule.from ?? now else {
        try records.save(pending)
        continue
      }
      pending.firedCount += 1
      if schedule.repeats, pending.firedCount < schedule.times ?? .max {
        try store(pending)
      } else {
        try discard(pending)
      }
      try deliver(pending.request, due: now)
    }
  }

  /// The position is asked for only while a request needs it.
  func reviewRegions() throws {
    guard memory.regionsMayHaveChanged else { return }
    let isNeeded = try !regions().isEmpty
    memory.regionsMayHaveChanged = false
    if isNeeded || memory.followsLocation { effects.append(.followLocation(isNeeded)) }
    memory.followsLocation = isNeeded
  }

  private func regions() throws -> [Pending] {
    try records.pending(basis: .region, afterRow: 0, limit: -1).filter { pending in
      guard pending.request.schedule.until ?? now < now else { return pending.pausedAt == nil }
      try drop(pending, as: .skipped, because: "its end date passed")
      return false
    }
  }
}

extension Region {
  /// Nothing while the position is too vague, or lies in the band outside the edge that keeps it from flapping.
  fileprivate func surelyContains(latitude: Double, longitude: Double, accuracy: Double) -> Bool? {
    let distance = distance(toLatitude: latitude, longitude: longitude)
    if distance > radius + max(accuracy, radius / 10, 20) { return false }
    return distance <= radius && accuracy <= max(radius, 100) ? true : nil
  }

  /// The haversine formula, in metres.
  private func distance(toLatitude otherLatitude: Double, longitude otherLongitude: Double) -> Double {
    let earthRadius = 6_371_000.0
    let radians = Double.pi / 180
    let north = sin((otherLatitude - latitude) * radians / 2)
    let east = sin((otherLongitude - longitude) * radians / 2)
    let haversine = north * north + cos(latitude * radians) * cos(otherLatitude * radians) * east * east
    return 2 * earthRadius * asin(min(1, haversine.squareRoot()))
  }
}
