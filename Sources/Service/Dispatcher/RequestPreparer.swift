package import PopcueBasics
package import PopcueModel
package import PopcueSystem

/// The work on a request that needs the real machine, and so is done before the turn that stores the request.
package protocol RequestPreparer {
  func requireSendableHints(in content: Content) throws
  func checkLocationService(then done: @escaping (Failure?) -> Void)
  func checkWaking(then done: @escaping (Failure?) -> Void)
  /// Gives the request copies of its files. `opened` has the open files that the caller passed, by their paths.
  func copyFiles(
    of request: Request, opened: [String: OpenFile], then done: @escaping (Result<Request, Failure>) -> Void)
  /// Removes the copies of a request that was refused after its files had been copied.
  func removeCopies(of request: Request)
}
