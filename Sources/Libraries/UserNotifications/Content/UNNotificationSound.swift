import Foundation
internal import PopcueBasics
internal import PopcueFiles
internal import PopcueModel
internal import PopcueSystem

/// The name of a sound file, or of a sound in the desktop's theme.
public struct UNNotificationSoundName: RawRepresentable, Hashable, Sendable {
  public let rawValue: String

  public init(rawValue: String) { self.rawValue = rawValue }
  /// Such as `"ding.wav"` or `"bell"`.
  public init(_ rawValue: String) { self.rawValue = rawValue }
}

/// The sound that goes with a notification.
open class UNNotificationSound: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  private(set) var record: Sound

  init(_ record: Sound) {
    self.record = record
  }

  /// A sound file, or else a sound of the desktop's theme.
  ///
  /// A file is looked for in `~/Library/Sounds`, the main bundle and the resource bundles beside the program. If it is
  /// missing or over 5 MB, the default sound plays.
  public required convenience init(named name: UNNotificationSoundName) {
    self.init(.with { $0.name = name.rawValue })
  }

  /// The desktop's sound for a new message.
  open class var `default`: UNNotificationSound { UNNotificationSound(Sound()) }
  /// The desktop's warning sound, which also plays during Do Not Disturb. It needs `.criticalAlert`.
  open class var defaultCritical: UNNotificationSound { defaultCriticalSound(withAudioVolume: 1) }
  /// The desktop's sound for an incoming call.
  open class var defaultRingtone: UNNotificationSound { ringtoneSoundNamed(.init("")) }

  /// ``defaultCritical`` at a volume from 0 to 1.
  open class func defaultCriticalSound(withAudioVolume volume: Float) -> Self {
    criticalSoundNamed(.init(""), withAudioVolume: volume)
  }

  /// A named sound that also plays during Do Not Disturb.
  open class func criticalSoundNamed(_ name: UNNotificationSoundName) -> Self {
    criticalSoundNamed(name, withAudioVolume: 1)
  }

  /// A named sound that also plays during Do Not Disturb, at a volume from 0 to 1.
  open class func criticalSoundNamed(_ name: UNNotificationSoundName, withAudioVolume volume: Float) -> Self {
    make(name) {
      $0.isCritical = true
      $0.volume = Double(min(1, max(0, volume)))
    }
  }

  /// A named sound for an incoming call.
  open class func ringtoneSoundNamed(_ name: UNNotificationSoundName) -> Self {
    make(name) { $0.isRingtone = true }
  }

  private class func make(_ name: UNNotificationSoundName, _ change: (inout Sound) -> Void) -> Self {
    let sound = Self(named: name)
    change(&sound.record)
    return sound
  }

  open override func isEqual(_ object: Any?) -> Bool { record == (object as? UNNotificationSound)?.record }
  open override var hash: Int { record.name.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: record) }

  public required init?(coder: NSCoder) {
    guard let decoded: Sound = coder.decodeValue() else { return nil }
    record = decoded
  }
}

extension Sound {
  /// The sound with its file found, or left to the theme.
  var located: Sound {
    guard !name.isEmpty, file == nil else { return self }
    let programFolder = Environment.executable.parentPath
    let bundles = Files.resourceBundles(in: programFolder)
    let folders = [Environment.home + "/Library/Sounds", Bundle.main.resourcePath ?? programFolder] + bundles
    let paths = name.isAbsolutePath ? [name] : folders.map { "\($0)/\(name)" }
    var sound = self
    sound.file = paths.first { (try? OpenFile(regular: $0, limit: Attachment.Kind.audio.sizeLimit)) != nil }
    if sound.file == nil, !name.fileExtension.isEmpty { sound.name = "" }
    return sound
  }

  /// As the app gave it.
  var unlocated: Sound {
    var sound = self
    sound.name = name.nonEmpty ?? file ?? ""
    sound.file = nil
    return sound
  }
}
