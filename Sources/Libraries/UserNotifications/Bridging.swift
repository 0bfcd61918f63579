import Foundation
package import PopcueBasics

extension NSCoder {
  /// Archives hold model values in the store's own format.
  func encode(value: some ValueConvertible, forKey key: String = "value") {
    encode(NSData(data: Data(value.cbor)), forKey: key)
  }

  func decodeValue<T: ValueConvertible>(forKey key: String = "value") -> T? {
    decodeObject(of: NSData.self, forKey: key).flatMap {
      try? T(cbor: Array(Data(referencing: $0)))
    }
  }
}

extension Date {
  package init(_ instant: Instant) {
    self.init(timeIntervalSince1970: (instant - .epoch).seconds)
  }
}
