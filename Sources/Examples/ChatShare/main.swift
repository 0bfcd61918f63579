import PopcueExtensionKit

ExtensionHost.run(ShareViewController())
