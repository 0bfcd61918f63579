internal import Glibc

/// Hears from the kernel when the machine's addresses change.
package final class NetworkMonitor {
  /// `struct sockaddr_nl`, which Swift's Glibc module leaves out.
  private struct Address {
    let family = sa_family_t(AF_NETLINK)
    let padding: UInt16 = 0
    let port: UInt32 = 0
    /// `RTMGRP_LINK`, `RTMGRP_IPV4_IFADDR` and `RTMGRP_IPV6_IFADDR`.
    let groups: UInt32 = 0x111
  }

  private let socket: OpenFile
  private var known: Set<[UInt8]> = NetworkMonitor.addresses

  /// Fails where netlink is forbidden. A change is then noticed later, by what it breaks.
  package init?() {
    let descriptor = Glibc.socket(AF_NETLINK, Int32(SOCK_RAW.rawValue | SOCK_CLOEXEC.rawValue), 0)
    guard descriptor >= 0 else { return nil }
    socket = OpenFile(owning: descriptor, name: "netlink")
    let result = withUnsafeBytes(of: Address()) {
      bind(descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
    }
    guard result == 0 else { return nil }
  }

  package var descriptor: Int32 { socket.descriptor }

  /// For when the descriptor is readable. Most notices only renew an address, which breaks no connection.
  package func hasChanged() -> Bool {
    _ = try? socket.read()
    let current = Self.addresses
    defer { known = current }
    return current != known
  }

  /// Those of the interfaces that are running, but for link-local ones, which come and go with containers.
  private static var addresses: Set<[UInt8]> {
    var first: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&first) == 0, let first else { return [] }
    defer { freeifaddrs(first) }
    let running = sequence(first: first, next: \.pointee.ifa_next).filter {
      $0.pointee.ifa_flags & UInt32(IFF_RUNNING) != 0
    }
    return Set(
      running.compactMap(\.pointee.ifa_addr).compactMap { address in
        switch Int32(address.pointee.sa_family) {
        case AF_INET: return Array(UnsafeRawBufferPointer(start: address, count: 8).suffix(4))
        case AF_INET6:
          let bytes = Array(UnsafeRawBufferPointer(start: address, count: 24).suffix(16))
          return bytes.starts(with: [0xFE, 0x80]) ? nil : bytes
        default: return nil
        }
      })
  }
}
