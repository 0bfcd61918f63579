// On Apple's systems Foundation has `URLSession`, so an extension's own files import nothing for it.
@_exported import FoundationNetworking
@_exported import UserNotifications
