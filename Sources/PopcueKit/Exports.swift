@_exported import PopcueRuntime
