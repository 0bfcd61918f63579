@_exported import PopcueKit

// These are in a module of their own, since a ported program may have types of these names already.

/// UIKit's name for ``AlertController``. Show it with its own `present()`.
public typealias UIAlertController = AlertController
/// UIKit's name for ``AlertAction``.
public typealias UIAlertAction = AlertAction
