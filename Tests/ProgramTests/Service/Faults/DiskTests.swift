import PopcueBus
import PopcueModel
import PopcueTestSupport
import PopcueWire
import Testing

struct DiskTests {
  static let warning = "Popcue cannot write to the disk"

  let box: Session
  var store: String { box.dataFolder + "/store.sqlite" }

  init() throws {
    box = try Session()
  }

  /// A limit on file sizes fails writes as a full disk does, and needs no privileges.
  func limitWrites(to limit: String) throws {
    try box.run("prlimit --pid \(box.serviceID ?? 0) --fsize=\(limit):unlimited")
  }

  func startOnFullDisk() throws {
    // Given a temporary folder, ThreadSanitizer would write there first.
    box.jobs["service"] = try box.start("set -o pipefail; (ulimit -Sf 0; TMPDIR=/nonexistent exec popcued) 2>&1 | cat")
    try eventually("the service") { box.serviceID != nil }
  }

  func awaitRecovery() throws {
    try eventually("the store to be written") { try box.call(Interface.status, Nothing()).storeProblem.isEmpty }
  }

  @Test func aFullDiskRefusesChangesAndGoesOnShowing() throws {
    try box.run("popcue in 1h Kept; popcue in 3s Soon --on default='echo ran >>ran'; echo x >a.png")
    try limitWrites(to: "0")
    for command in ["in 1h Lost", "in 1h Lost --attach a.png", "cancel --all"] {
      let outcome = try box.attempt("popcue \(command)")
      #expect(outcome.status == 5, "\(outcome)")
      #expect(outcome.errors.contains("cannot"), "\(outcome)")
    }
    let warning = try box.server.popup(Self.warning)
    try box.server.click("default", on: box.server.popup("Soon"))
    try eventually("the click") { try box.column("outcome", of: "history").contains("answered") }
    #expect(try box.attempt("popcue doctor").status == 5)
    #expect(box.read("ran") == nil)

    try limitWrites(to: "unlimited")
    try box.expect(file: "ran", toHold: "ran")
    try eventually("the warning to go") { try box.server.closed.contains(warning.id) }
    try box.killService()
    #expect(try box.column("title", of: "list") == ["Kept"])
    #expect(try box.column("title", of: "list --delivered").allSatisfy { $0 != "Soon" })
  }

  @Test(arguments: ["killed", "closed", "released", "none"])
  func startedOnAFullDiskItShowsWhatItCanAndRecovers(earlierStore: String) throws {
    switch earlierStore {
    case "killed", "closed":
      try box.run("popcue send Shown --action ok=OK")
      try box.run("popcue in 1h Kept")
      if earlierStore == "killed" { try box.killService() } else { try box.stopService() }
      try box.server.forget()
    case "released":
      try box.run("mkdir -p .local/share; cp -r $CHECKOUT/Tests/Cases/stores/1-every-phase \(box.dataFolder)")
    default: break
    }
    try startOnFullDisk()
    #expect(try box.server.popup(Self.warning).hints["urgency"] == .byte(2))
    if earlierStore != "none" { try box.server.popup("Shown") }
    try box.run("echo x >a.png; popcue send 'Disk full' --urgency critical --icon ./a.png")
    try box.server.popup("Disk full")
    let refused = try box.attempt("popcue in 1h Lost")
    #expect(refused.status == 5)
    #expect(refused.errors.contains("File too large"), "\(refused)")

    let before = try box.column("title", of: "list")
    #expect(before.isEmpty == (earlierStore == "none"))
    try limitWrites(to: "unlimited")
    try awaitRecovery()
    try box.run("popcue in 9999d Added")
    try box.killService()
    #expect(try box.column("title", of: "list").sorted() == (before + ["Added"]).sorted())
  }

  @Test func theInboxIsTriedAgainOnceThereIsRoom() throws {
    try box.run("popcue list; mv \(box.dataFolder)/service address")
    try limitWrites(to: "0")
    try box.run("env -u DBUS_SESSION_BUS_ADDRESS popcue send Queued")
    try box.server.popup(Self.warning)
    try limitWrites(to: "unlimited")
    try box.server.popup("Queued")
  }

  /// The kernel may drop what it could not write, so a later sync that succeeds proves nothing about the log.
  @Test func afterAFailedSyncNothingIsAcknowledgedUntilTheStoreIsWrittenAnew() throws {
    try box.run("popcue in 1h First")
    try box.killService()
    let tracer = "strace -fy -o trace -P \(store) -P \(store)-wal -e fdatasync,fsync,ftruncate"
    box.jobs["service"] = try box.start(
      "ASAN_OPTIONS=detect_leaks=0 exec \(tracer) -e inject=fdatasync:error=EIO:when=2 popcued")
    try eventually("the service") { box.serviceID != nil }
    let failed = try eventually(
      "the sync to fail",
      find: {
        let outcome = try box.attempt("popcue in 1h Second")
        return outcome.status == 0 ? nil : outcome
      })
    #expect(failed.errors.contains("Input/output error"))
    try eventually("a request to be taken") { try box.attempt("popcue in 1h Third").status == 0 }
    let calls = try box.run("cat trace").lines.drop { !$0.contains("INJECTED") }
    #expect(calls.contains { $0.contains("sync(") && $0.contains("store.sqlite>") })
    #expect(calls.contains { $0.contains("ftruncate(") && $0.contains("-wal>, 0)") })
    try box.killService()
    #expect(try Set(box.column("title", of: "list")).isSuperset(of: ["First", "Third"]))
  }

  /// SQLite up to 3.51.2 can corrupt a database if one connection checkpoints while another writes.
  @Test func theThreadThatWritesTheLogIsTheOneThatCheckpoints() throws {
    box.jobs["service"] = try box.start(
      "ASAN_OPTIONS=detect_leaks=0 exec strace -fy -s 0 -e pwrite64,fdatasync -o trace popcued")
    try eventually("the service") { box.serviceID != nil }
    let size = try box.run("stat -c %s \(store)").output
    try box.run(
      #"for n in $(seq 100); do printf '{"title": "T", "in": "1d", "body": "%60000s"}\n'; done | popcue import -"#)
    try eventually("a checkpoint") { try box.run("stat -c %s \(store)").output != size }
    #expect(try box.run("grep -E 'pwrite64.*store.sqlite(-wal)?>' trace | cut -d' ' -f1 | sort -u").lines.count == 1)
    try eventually("the main file to be synced") {
      try box.run("grep 'store.sqlite>' trace | tail -1").output.contains("fdatasync")
    }
  }

  @Test func aRowThatCannotBeReadIsSetAsideAndReported() throws {
    try box.run("popcue in 1h Good; popcue in 2h Bad")
    try box.killService()
    try box.run("sqlite3 \(store) \"UPDATE pending SET record = x'ff' WHERE rowid = 2\"")
    #expect(try box.column("title", of: "list") == ["Good"])
    try box.server.popup("Popcue could not read all of its store")
    #expect(try box.run("popcue doctor").output.contains("1 unreadable record set aside"))
    #expect(try box.run("sqlite3 \(store) 'SELECT source, hex(record) FROM set_aside'").output == "pending|FF")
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
