import PopcueBus
import PopcueSystem
import PopcueTestSupport
import Testing

struct ConnectionTests {
  /// Each connection races the bus's reading of its handshake, so it takes many to lose one.
  @Test func aFileInTheFirstMessageDoesNotLoseTheConnection() throws {
    let box = try Session()
    let file = try OpenFile.inMemory()
    for _ in 0..<300 {
      let bus = try box.connect()
      bus.send(Endpoint("org.example.Test", "/").signal("Passed", .file(file)))
      try bus.call(Endpoint.bus.call("GetId"))
    }
  }
}
