internal import Glibc
internal import PopcueModel

extension Region {
  /// Whether a position is inside the region. `nil` if the position is too vague, or lies in a band just outside the
  /// edge, which keeps the result from flapping.
  func surelyContains(_ position: Position) -> Bool? {
    let distance = distance(toLatitude: position.latitude, longitude: position.longitude)
    if distance > radius + max(position.accuracy, radius / 10, 20) { return false }
    return distance <= radius && position.accuracy <= max(radius, 100) ? true : nil
  }

  /// The distance from the region's centre in metres, by the haversine formula.
  private func distance(toLatitude otherLatitude: Double, longitude otherLongitude: Double) -> Double {
    let earthRadius = 6_371_000.0
    let radians = Double.pi / 180
    let north = sin((otherLatitude - latitude) * radians / 2)
    let east = sin((otherLongitude - longitude) * radians / 2)
    let haversine = north * north + cos(latitude * radians) * cos(otherLatitude * radians) * east * east
    return 2 * earthRadius * asin(min(1, haversine.squareRoot()))
  }
}
