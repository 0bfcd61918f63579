import UserNotificationsUI

ExtensionHost.run(NotificationViewController())
