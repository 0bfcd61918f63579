// Code written for Apple's framework often imports nothing else.
@_exported import Foundation
@_exported import PopcueRuntime
