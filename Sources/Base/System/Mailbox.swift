internal import CPopcueSystem
internal import Glibc
internal import PopcueBasics

/// Passes items from any thread to one that sleeps on a descriptor.
package final class Mailbox<Item: Sendable>: Sendable {
  private let items = Locked<[Item]>([])
  private let bell: OpenFile

  package init() throws {
    let descriptor = try systemCall(tr("cannot make an event descriptor")) {
      eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))
    }
    bell = OpenFile(owning: descriptor, name: tr("an event descriptor"))
  }

  /// Readable while there are items.
  package var descriptor: Int32 { bell.descriptor }

  package func post(_ item: Item) {
    items.withLock {
      if $0.isEmpty { eventfd_write(descriptor, 1) }
      $0.append(item)
    }
  }

  package func takeAll() -> [Item] {
    items.withLock { items in
      var count: eventfd_t = 0
      if !items.isEmpty { eventfd_read(descriptor, &count) }
      defer { items = [] }
      return items
    }
  }
}
