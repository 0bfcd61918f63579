enum KitProbe { static func run(_ s: String) async {} }
