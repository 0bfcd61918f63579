@_exported import PopcueItems
@_exported import PopcueRuntime
