// Code written for Apple's frameworks finds these in Foundation.
@_exported import Foundation
@_exported import PopcueItems
@_exported import PopcueRuntime
