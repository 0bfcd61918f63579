// What a program that was ported earlier has had to write for itself.
import Foundation

extension FileManager {
  public func containerURL(forSecurityApplicationGroupIdentifier: String) -> URL? { URL(filePath: "/own") }
}

extension String {
  public struct LocalizationValue: ExpressibleByStringLiteral {
    public let key: String

    public init(stringLiteral key: String) { self.key = key }
  }

  public init(localized value: LocalizationValue, comment: StaticString? = nil) { self = "own " + value.key }
}

public final class Observable<Value> {
  public let value: Value

  public init(_ value: Value) { self.value = value }
}

public final class UIAlertController {
  public let title: String = "own alert"

  public init() {}
}
