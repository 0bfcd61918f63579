import PopcueExtensionKit

ExtensionHost.run(TodayViewController())
