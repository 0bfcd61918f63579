internal import CPopcueCurl
package import PopcueBasics

/// Carries any number of exchanges on one thread, through libcurl's multi interface.
package final class HTTPClient {
  private let multi: UnsafeMutableRawPointer
  /// Each is owned by whoever started it, and leaves when it is released.
  private var exchanges: [UnsafeMutableRawPointer: Unmanaged<HTTPExchange>] = [:]

  package init() throws {
    multi = try curl_multi_init().required(tr("libcurl cannot start"))
  }

  deinit {
    curl_multi_cleanup(multi)
  }

  func add(_ exchange: HTTPExchange, handle: UnsafeMutableRawPointer) {
    exchanges[handle] = .passUnretained(exchange)
    curl_multi_add_handle(multi, handle)
  }

  func remove(_ handle: UnsafeMutableRawPointer) {
    if exchanges.removeValue(forKey: handle) != nil { curl_multi_remove_handle(multi, handle) }
  }

  /// Sleeps until an exchange has work, one of the descriptors is readable or the time is up.
  package func wait(orFor descriptors: [Int32], timeout: Span) {
    var watched = descriptors.map { curl_waitfd(fd: $0, events: Int16(CURL_WAIT_POLLIN), revents: 0) }
    curl_multi_poll(multi, &watched, UInt32(watched.count), timeout.clampedMilliseconds, nil)
  }

  package func perform() {
    var count: Int32 = 0
    curl_multi_perform(multi, &count)
    while let message = curl_multi_info_read(multi, &count)?.pointee {
      guard message.msg == CURLMSG_DONE, let handle = message.easy_handle else { continue }
      exchanges[handle]?.takeUnretainedValue().finished(with: message.data.result)
    }
  }
}
