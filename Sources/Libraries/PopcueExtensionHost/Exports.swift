// On Apple's systems Foundation has `URLSession`, so an extension's own files import nothing for it.
@_exported import FoundationNetworking
@_exported import UserNotifications

// Only these, so that no name of a card's can clash with an existing extension's own.
@_exported import enum PopcueExtensionKit.ExtensionHost
@_exported import struct PopcueItems.UTType
