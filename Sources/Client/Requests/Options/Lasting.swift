package import PopcueBasics
package import PopcueModel
package import PopcueWire

/// An order for something that lasts, either for a length of time or until a date.
package protocol Lasting {
  var span: Span? { get set }
  var until: Instant? { get set }
}

extension Lasting {
  package func ending(_ end: Expiry) -> Self {
    var order = self
    switch end {
    case .after(let span): order.span = span
    case .at(let date): order.until = date
    }
    return order
  }
}

extension Rescheduling: Lasting {}
extension QuietChange: Lasting {}
