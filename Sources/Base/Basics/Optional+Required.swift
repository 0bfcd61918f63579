extension Optional {
  /// The value, or an `invalid` failure with this message.
  package func required(_ complaint: @autoclosure () -> String) throws -> Wrapped {
    guard let self else { throw Failure(.invalid, complaint()) }
    return self
  }
}
