import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import Testing

struct BackupTests {
  static let state = """
    popcue list --format '{id} {title} {next} {paused}'; popcue list --delivered --format '{title}'
    popcue history --json | grep -o '"label":"Taken"'; popcue apps --json; popcue extensions --json | grep -o 'enabled[^,]*'
    """

  let box: Session

  init() throws {
    box = try Session()
    box.environment["data"] = box.dataFolder
    try box.installExtension("mine", at: .service, script: "cat")
    try box.write(
      "Pills every day 8:00 --id p --on done='touch taken' --open Guide=~/guide --attach leaflet", to: "r.txt")
    try box.run(
      """
      echo leaflet >leaflet; popcue sync r.txt; popcue pause p; popcue extensions disable mine; popcue badge 3 --app chat
      popcue send Dose --id dose --done Taken; popcue respond dose done; popcue send Unanswered --action ok=OK
      mkdir -p $data/groups/chat; echo shared >$data/groups/chat/'a note'
      popcue backup saved
      """)
  }

  @Test func everythingComesBackAndWhatItReplacesIsKept() throws {
    #expect(try box.run("stat -c %a saved").output == "600")
    let before = try box.run(Self.state).output
    try box.run("popcue cancel --all; popcue apps forget chat; popcue in 1h Later; rm -r $data/{groups,extensions}")
    let later = try box.column("title", of: "list")
    let kept = try #require(box.run("popcue restore saved --json").json["kept"]?.text)
    #expect(try box.run(Self.state).output == before)
    #expect(
      try box.run("cat $data/groups/chat/* $data/files/*/*/*; test -x $data/extensions/mine").lines == [
        "shared", "leaflet",
      ])
    try box.server.click("ok", on: box.server.popup("Unanswered", number: 2))
    try eventually("the answer") { try box.column("action", of: "history").contains("ok") }
    try box.run("popcue restore \(kept)")
    #expect(try box.column("title", of: "list") == later)
  }

  @Test func itWorksUnderAnotherHomeAndWithNobodyLoggedIn() throws {
    let other = try Session()
    try other.run(
      """
      cp \(box.home)/{saved,r.txt,leaflet} .; env -u DBUS_SESSION_BUS_ADDRESS popcue restore saved
      popcue resume p
      """)
    #expect(try other.run("popcue export").output.contains(other.home + "/guide"))
    try other.run("popcue edit p --in 1s")
    try other.server.click("done", on: other.server.popup("Pills"))
    try other.expect(file: "taken", toHold: "")
    try other.run("popcue sync r.txt")
    #expect(try other.column("id", of: "list") == ["p"])
  }

  @Test func aBackupOfAnOlderFormatIsUpgraded() throws {
    let old = try Session()
    try old.run(
      """
      mkdir -p .local/share; cp -r $CHECKOUT/Tests/Cases/stores/1-every-phase \(old.dataFolder); popcue backup saved
      test $(sqlite3 \(old.data.store) 'PRAGMA user_version') = 1
      """)
    try box.run("popcue restore \(old.home)/saved")
    for title in ["Shown", "Inbox"] {
      #expect(try box.server.popup(title).hints["image-path"]?.string.flatMap(box.read) == "picture")
    }
  }

  /// The file was made of the store case 4 under /home/ann, and is never edited.
  @Test func theFirstFormatOfBackupsRestores() throws {
    try box.run("popcue restore $CHECKOUT/Tests/Cases/backups/1")
    let files = try box.run("popcue list --delivered shown --json").json.list?.first?["attachments"]?.json ?? ""
    #expect(try box.run("cat $(grep -o \"$data[^\\\"]*\" <<<\(files.shellQuoted))").output == "picture")
    #expect(try box.column("url", of: "subscriptions").count == 2)
  }

  @Test func theServiceKeepsTheStoreFromBeforeAMigration() throws {
    let old = try Session()
    let copy = old.dataFolder + "/store-format-1.sqlite"
    try old.run(
      "mkdir -p .local/share; cp -r $CHECKOUT/Tests/Cases/stores/1 \(old.dataFolder); cp \(old.data.store) was")
    try old.run("popcue cancel --all; cmp <(sqlite3 was .dump) <(sqlite3 \(copy) .dump)")
    #expect(try old.run("stat -c %a \(copy); sqlite3 \(copy) 'PRAGMA user_version'").lines == ["600", "1"])
  }

  @Test(arguments: [
    (": >bad", "is empty"), ("head -c 9 saved >bad", "cut short"), ("head -c 9000 saved >bad", "cut short"),
    ("head -c -1 saved >bad", "cut short"), ("(cat saved; echo) >bad", "is damaged"),
    ("sed s/shared/Shared/ saved >bad", "is damaged"), ("sed 1s/1/2/ saved >bad", "newer Popcue"),
    ("popcue export >bad", "'popcue import'"), ("cp $data/store.sqlite bad", "not a backup"),
    ("mkfifo bad", "not a regular file"), ("mkdir bad", "has no store.sqlite"),
    ("mkdir bad; seq 9999 >bad/store.sqlite", "is damaged"),
    ("mkdir bad; sqlite3 bad/store.sqlite 'PRAGMA user_version = 99'", "newer Popcue"),
    ("forge groups/../../../outside", "no backup does"), ("forge $PWD/outside", "no backup does"),
    ("forge lock", "no backup does"), ("forge groups/a", "holds no store"),
  ])
  func aBadFileIsRefusedAndChangesNothing(making: String, cause: String) throws {
    try box.write(
      """
      #!/usr/bin/python3
      import hashlib, sys
      name = sys.argv[1].encode()
      frames = [b"\\xa0", b"\\xa1\\x64name\\x78" + bytes([len(name)]) + name, b"text", b"", b""]
      file = b"Popcue backup, format 1\\n" + b"".join(len(frame).to_bytes(4, "big") + frame for frame in frames)
      open("bad", "wb").write(file + hashlib.sha256(file).hexdigest().encode())
      """, to: box.bin + "/forge", isExecutable: true)
    let before = try box.run("\(making); \(Self.state); ls $data").output
    let outcome = try box.attempt("popcue restore bad")
    #expect(outcome.status == 2 && outcome.errors.contains(cause), "\(outcome)")
    #expect(try box.run("\(Self.state); ls $data").output == before)
    #expect(!Files.all(below: box.folder).contains { $0.lastPathPiece == "outside" })
  }

  @Test(arguments: ["r.txt", "$data/saved", "missing/saved", ".", "-"]) func itOverwritesOnlyABackup(name: String)
    throws
  {
    #expect(try box.attempt("popcue backup \(name)").status == 2)
    try box.run("grep -q Pills r.txt; popcue backup saved")
    #expect(try box.run("ls -A | grep -c partial || true").output == "0")
  }

  @Test(arguments: ["true", "popcue list"]) func lostDataDoesNotReplaceTheLastBackup(start: String) throws {
    let other = try Session()
    try other.run("cp \(box.home)/saved .; \(start); popcue backup empty")
    #expect(try other.attempt("popcue backup saved").errors.contains("the earlier backup is kept"))
    try other.run("cmp saved \(box.home)/saved")
  }

  @Test func theServiceRestartsOnceAndOnlyWaitsForWhatIsGoneEnd() throws {
    let waiter = try box.start("popcue wait p")
    let asker = try box.start("popcue ask Later?")
    let question = try box.server.popup("Later?")
    try box.run("popcue restore saved")
    #expect(try asker.finish().errors.contains("no longer stored"))
    try box.run("popcue cancel p")
    #expect(try waiter.finish().status == 3)
    try box.server.expect(shown: ["Dose", "Unanswered", "Later?", "Unanswered"])
    #expect(try box.server.closed.contains(question.id))
  }

  @Test(arguments: ["backup new", "restore saved"]) func anInterruptionLeavesNothingBehind(command: String) throws {
    let look = "popcue list --format '{title}'; ls -A . $data"
    let before = try box.run("popcue in 1h Later >/dev/null; \(look)").output
    // The job starts only once the command has been told to stop. The service takes this script for an upgrade and
    // runs it too, and the service's parent is no process of the test.
    try box.run("mv \(box.bin)/popcued \(box.bin)/real")
    try box.write(
      "#!/bin/sh\ncase $1 in --backup | --restore) kill $PPID; cat;; esac; exec real \"$@\"",
      to: box.bin + "/popcued", isExecutable: true)
    #expect(try box.attempt("popcue \(command)").status == 130)
    #expect(try box.run(look).output == before)
  }

  @Test func undoingARestoreBringsLinksBack() throws {
    let kept = try box.run("ln -s ~/leaflet $data/groups/link; popcue restore saved --json").json["kept"]?.text ?? ""
    #expect(try box.run("popcue restore \(kept); readlink $data/groups/link").output == box.home + "/leaflet")
  }

  @Test func linksLeadToNoEndlessBackup() throws {
    try box.run("mkdir out; ln -s ~/out $data/groups/out; ln -s .. $data/groups/chat/up; popcue backup out/saved")
    #expect(try box.run("popcue restore out/saved; cd $data; find groups -type f").lines == ["groups/chat/a note"])
  }

  /// Each run is killed at its next rename, until one is left to finish.
  @Test func aRestoreThatIsKilledIsWholeOrAbsent() throws {
    var outcomes: Set<[String]> = []
    try box.run("mkfifo input")
    for step in 1...30 {
      try box.run(
        "popcue cancel --all; popcue in 1h Later; mkdir -p $data/groups/chat; echo later >$data/groups/chat/'a note'")
      let killer = "strace -o /dev/null -e trace=/^rename -e inject=/^rename:signal=KILL:when=\(step)"
      let status = try box.attempt(
        "ASAN_OPTIONS=detect_leaks=0 \(killer) popcued --restore $PWD/saved <>input >/dev/null"
      )
      .status
      outcomes.insert(try box.run("popcue list --format '{title}'; cat $data/groups/chat/*").lines)
      if status == 0 { break }
    }
    #expect(outcomes == [["Later", "later"], ["Pills", "shared"]])
  }

  @Test func aBackupUnderLoadHasTheFilesOfEveryRequest() throws {
    let load = try box.start("while :; do for id in a b; do popcue in 1h Load --id $id --attach leaflet; done; done")
    try eventually("the load") { load.output.contains("b") }
    try box.run("for n in 1 2 3; do popcue backup saved$n; done")
    let other = try Session()
    for number in 1...3 {
      let errors = try other.run("popcue restore \(box.home)/saved\(number); popcue export >all").errors
      #expect(errors.contains("exported 3 requests") && !errors.contains("without one of its files"), "\(errors)")
    }
  }
}
