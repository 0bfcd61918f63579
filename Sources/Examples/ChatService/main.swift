@_exported import PopcueExtensionHost

ExtensionHost.run(NotificationService())
