import Foundation
internal import PopcueBasics

// swift-format-ignore: AlwaysUseLowerCamelCase
/// The domain of ``UNError``.
public let UNErrorDomain: String = "UNErrorDomain"

/// An error that Apple's framework has a code for. Any other has the domain `PopcueErrorDomain`.
public struct UNError: CustomNSError, LocalizedError, Hashable, CustomStringConvertible, @unchecked Sendable {
  /// Apple's codes.
  public enum Code: Int, Sendable {
    case notificationsNotAllowed = 1
    case attachmentInvalidURL = 100
    case attachmentUnrecognizedType = 101
    case attachmentInvalidFileSize = 102
    case attachmentNotInDataStore = 103
    case attachmentMoveIntoDataStoreFailed = 104
    case attachmentCorrupt = 105
    case notificationInvalidNoDate = 1400
    case notificationInvalidNoContent = 1401
    case contentProvidingObjectNotAllowed = 1500
    case contentProvidingInvalid = 1501
    case badgeInputInvalid = 1600

    /// Lets a code be used in a `catch` clause.
    public static func ~= (code: Code, error: any Error) -> Bool { (error as? UNError)?.code == code }
  }

  /// The app has no permission.
  public static var notificationsNotAllowed: Code { .notificationsNotAllowed }
  /// The attachment is not a readable file.
  public static var attachmentInvalidURL: Code { .attachmentInvalidURL }
  /// The attachment is not an image, a sound or a movie.
  public static var attachmentUnrecognizedType: Code { .attachmentUnrecognizedType }
  /// The attachment is too large.
  public static var attachmentInvalidFileSize: Code { .attachmentInvalidFileSize }
  /// Not raised on Linux.
  public static var attachmentNotInDataStore: Code { .attachmentNotInDataStore }
  /// Not raised on Linux.
  public static var attachmentMoveIntoDataStoreFailed: Code { .attachmentMoveIntoDataStoreFailed }
  /// The attachment is empty, or is not what its type says.
  public static var attachmentCorrupt: Code { .attachmentCorrupt }
  /// The trigger is invalid, or would never fire.
  public static var notificationInvalidNoDate: Code { .notificationInvalidNoDate }
  /// The content has nothing for the user.
  public static var notificationInvalidNoContent: Code { .notificationInvalidNoContent }
  /// Only Apple's own types may provide content.
  public static var contentProvidingObjectNotAllowed: Code { .contentProvidingObjectNotAllowed }
  /// Not raised on Linux.
  public static var contentProvidingInvalid: Code { .contentProvidingInvalid }
  /// The badge count is negative or too large.
  public static var badgeInputInvalid: Code { .badgeInputInvalid }

  /// What went wrong.
  public let code: Code
  /// Has the cause in words under `NSLocalizedDescriptionKey`.
  public let userInfo: [String: Any]

  /// Makes an error, as a mock of the center might.
  public init(_ code: Code, userInfo: [String: Any] = [:]) {
    self.code = code
    self.userInfo = userInfo
  }

  init(_ code: Code, _ cause: String) {
    self.init(code, userInfo: [NSLocalizedDescriptionKey: cause])
  }

  public static var errorDomain: String { UNErrorDomain }
  public var errorCode: Int { code.rawValue }
  public var errorUserInfo: [String: Any] { userInfo }
  public var errorDescription: String? { userInfo[NSLocalizedDescriptionKey] as? String }
  public var description: String { "UNError.\(code)" + (errorDescription.map { ": " + $0 } ?? "") }

  public static func == (a: UNError, b: UNError) -> Bool { a.code == b.code }
  public func hash(into hasher: inout Hasher) { hasher.combine(code) }
}

extension Failure {
  var asAppleError: any Error {
    switch code {
    case .notAllowed: UNError(.notificationsNotAllowed, description)
    case .neverFires: UNError(.notificationInvalidNoDate, description)
    case .noContent: UNError(.notificationInvalidNoContent, description)
    case .badFile: UNError(.attachmentInvalidURL, description)
    case .invalid, .overLimit, .unknownID, .storage, .unavailable: self
    }
  }
}
