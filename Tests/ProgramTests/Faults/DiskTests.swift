import PopcueModel
import PopcueTestSupport
import Testing

struct DiskTests {
  let box: Session
  var store: String { box.dataFolder + "/store.sqlite" }

  init() throws {
    box = try Session()
  }

  /// A limit on file sizes fails writes as a full disk does, and needs no privileges.
  @Test func aFullDiskIsAnErrorAndHoldsRemindersUntilThereIsRoom() throws {
    try box.run("popcue in 1h Kept; popcue in 4s Soon; echo x >a.png")
    try box.run("prlimit --pid \(box.serviceID ?? 0) --fsize=0:unlimited")
    for command in ["in 1h Lost", "send Lost", "in 1h Lost --attach a.png", "cancel --all"] {
      let outcome = try box.attempt("popcue \(command)")
      #expect(outcome.status == 5 && outcome.errors.contains("cannot"), "\(outcome)")
    }
    try box.server.popup("Reminders are on hold")
    #expect(try box.attempt("sleep 4; popcue doctor").status == 5)
    try box.run("prlimit --pid \(box.serviceID ?? 0) --fsize=unlimited")
    try box.server.popup("Soon")
    #expect(try box.column("title", of: "list") == ["Kept"])
  }

  @Test func aStoreThatCannotBeWrittenAtTheStartIsLeftWhole() throws {
    try box.run("popcue in 1h Kept")
    try box.killService()
    // Given a temporary folder, ThreadSanitizer would write there first.
    let outcome = try box.attempt("set -o pipefail; (ulimit -f 0; TMPDIR=/nonexistent popcue in 1h Lost) 2>&1 | cat")
    #expect(outcome.status == 5 && outcome.output.contains("store"), "\(outcome)")
    if box.serviceID != nil { try box.killService() }
    #expect(try box.column("title", of: "list") == ["Kept"])
  }

  @Test(arguments: [
    ("dd if=/dev/zero of=$store bs=100 count=1 conv=notrunc", 600),
    ("truncate -s -8192 $store", 500),
    (
      "page=$(($(grep -abo Title300 $store | head -1 | cut -d: -f1) / 4096)); "
        + "yes | dd of=$store bs=4096 seek=$page count=1 conv=notrunc iflag=fullblock", 540
    ),
  ])
  func aDamagedStoreIsKeptAsideRecoveredAndReported(damage: String, recovered: Int) throws {
    try box.run(#"for n in $(seq 600); do echo "{\"title\": \"Title$n\", \"in\": \"${n}d\"}"; done | popcue import -"#)
    try box.killService()
    try box.run("store=\(store); sqlite3 $store 'PRAGMA wal_checkpoint(TRUNCATE)' >&2; \(damage)")
    try box.attempt("popcue list")
    try box.server.popup("Popcue's store was damaged")
    #expect(try box.column("id", of: "list").count >= recovered)
    #expect(try box.attempt("grep -q Title1 \(box.dataFolder)/damaged-*/store.sqlite").status == 0)
  }
}
