// Code written for Apple's framework often imports nothing else.
@_exported import Foundation
@_exported import Observation
@_exported import PopcueRuntime
