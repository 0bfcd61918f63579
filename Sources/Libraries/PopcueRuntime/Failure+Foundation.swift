import Foundation
package import PopcueBasics

extension Failure: LocalizedError, CustomNSError {
  package static var errorDomain: String { "PopcueErrorDomain" }
  package var errorCode: Int { (Code.allCases.firstIndex(of: code) ?? 0) + 1 }
  package var errorDescription: String? { description }
  package var errorUserInfo: [String: Any] { [NSLocalizedDescriptionKey: description] }
}
