// A content extension imports nothing else for its card.
@_exported import PopcueExtensionKit
@_exported import UserNotifications
