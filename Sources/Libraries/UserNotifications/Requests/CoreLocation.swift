import Foundation
internal import PopcueBasics
internal import PopcueModel

// The part of CoreLocation that a location trigger needs.

/// Degrees of latitude or longitude.
public typealias CLLocationDegrees = Double
/// Metres.
public typealias CLLocationDistance = Double

/// A place on the earth.
public struct CLLocationCoordinate2D: Sendable {
  /// Degrees north.
  public var latitude: CLLocationDegrees
  /// Degrees east.
  public var longitude: CLLocationDegrees

  /// South and west are negative.
  public init(latitude: CLLocationDegrees, longitude: CLLocationDegrees) {
    self.latitude = latitude
    self.longitude = longitude
  }
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The older spelling of the coordinate's initializer.
public func CLLocationCoordinate2DMake(_ latitude: CLLocationDegrees, _ longitude: CLLocationDegrees)
  -> CLLocationCoordinate2D
{
  CLLocationCoordinate2D(latitude: latitude, longitude: longitude)
}

/// The base class of areas that can be watched.
open class CLRegion: NSObject, @unchecked Sendable {
  var record: Region

  init(_ record: Region) {
    self.record = record
  }

  /// The name that the app gave it.
  open var identifier: String { record.id }

  /// Whether arriving fires the trigger. True at first.
  open var notifyOnEntry: Bool {
    get { record.firesOnEntry }
    set { record.firesOnEntry = newValue }
  }

  /// Whether leaving fires the trigger. True at first.
  open var notifyOnExit: Bool {
    get { record.firesOnExit }
    set { record.firesOnExit = newValue }
  }

  open override func isEqual(_ object: Any?) -> Bool { record == (object as? CLRegion)?.record }
  open override var hash: Int { record.id.hashValue }
}

/// A circle on the earth.
open class CLCircularRegion: CLRegion, @unchecked Sendable {
  /// The radius is in metres.
  public convenience init(center: CLLocationCoordinate2D, radius: CLLocationDistance, identifier: String) {
    self.init(
      .with {
        $0.id = identifier
        $0.latitude = center.latitude
        $0.longitude = center.longitude
        $0.radius = radius
        $0.firesOnExit = true
      })
  }

  /// The middle of the circle.
  open var center: CLLocationCoordinate2D {
    CLLocationCoordinate2D(latitude: record.latitude, longitude: record.longitude)
  }
  /// In metres.
  open var radius: CLLocationDistance { record.radius }
}
