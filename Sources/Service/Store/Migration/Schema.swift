internal import PopcueBasics

/// Each table keeps whole records as CBOR, beside the few columns that it is searched by. So a new field needs no
/// migration. A migration turns old rows into today's once, and only this folder knows what the old rows held.
enum Schema {
  /// One step for each version. A step that has been released is never edited.
  static let migrations: [String] = [
    """
    CREATE TABLE circumstances (one INTEGER PRIMARY KEY CHECK (one = 1), record BLOB NOT NULL);
    CREATE TABLE apps (app TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    CREATE TABLE categories (app TEXT NOT NULL, id TEXT NOT NULL, record BLOB NOT NULL, UNIQUE (app, id));

    CREATE TABLE pending (
      app TEXT NOT NULL, id TEXT NOT NULL, slot TEXT NOT NULL,
      due INTEGER NOT NULL,  -- microseconds; the largest integer if it has no date
      basis INTEGER NOT NULL, folder TEXT, record BLOB NOT NULL,
      UNIQUE (app, id, slot));
    CREATE INDEX pending_by_due ON pending (due);
    CREATE INDEX pending_by_basis ON pending (basis) WHERE basis >= 2;
    CREATE INDEX pending_by_folder ON pending (folder) WHERE folder NOT NULL;

    CREATE TABLE showings (
      serial INTEGER PRIMARY KEY, app TEXT NOT NULL, id TEXT NOT NULL,
      phase TEXT NOT NULL, rank INTEGER NOT NULL,
      thread TEXT,  -- only while it takes part in grouping
      popup INTEGER, held_until INTEGER, folder TEXT, record BLOB NOT NULL,
      UNIQUE (app, id));
    CREATE INDEX showings_by_phase ON showings (phase, app, rank);
    CREATE INDEX showings_by_thread ON showings (app, thread) WHERE thread NOT NULL;
    CREATE INDEX showings_by_popup ON showings (popup) WHERE popup NOT NULL;
    CREATE INDEX showings_by_hold ON showings (held_until) WHERE held_until NOT NULL;
    CREATE INDEX showings_by_folder ON showings (folder) WHERE folder NOT NULL;

    CREATE TABLE history (
      serial INTEGER PRIMARY KEY AUTOINCREMENT, app TEXT NOT NULL, id TEXT NOT NULL,
      date INTEGER NOT NULL, running INTEGER, record BLOB NOT NULL);
    CREATE INDEX history_by_id ON history (id, app);
    CREATE INDEX history_by_date ON history (date);
    CREATE INDEX history_running ON history (running) WHERE running NOT NULL;

    CREATE TABLE responses (
      serial INTEGER PRIMARY KEY AUTOINCREMENT, app TEXT NOT NULL, folder TEXT, record BLOB NOT NULL);
    CREATE INDEX responses_by_app ON responses (app);

    -- Counting rows would make adding slower the more there are.
    CREATE TABLE pending_counts (app TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TRIGGER pending_added AFTER INSERT ON pending WHEN new.slot = 'main' BEGIN
      INSERT INTO pending_counts VALUES (new.app, 1) ON CONFLICT (app) DO UPDATE SET count = count + 1;
    END;
    CREATE TRIGGER pending_removed AFTER DELETE ON pending WHEN old.slot = 'main' BEGIN
      UPDATE pending_counts SET count = count - 1 WHERE app = old.app;
    END;

    -- Folders of files that a row has let go of. Another row may still need them.
    CREATE TABLE released_folders (folder TEXT NOT NULL);
    CREATE TRIGGER pending_released AFTER DELETE ON pending WHEN old.folder NOT NULL BEGIN
      INSERT INTO released_folders VALUES (old.folder);
    END;
    CREATE TRIGGER showing_released AFTER DELETE ON showings WHEN old.folder NOT NULL BEGIN
      INSERT INTO released_folders VALUES (old.folder);
    END;
    CREATE TRIGGER response_released AFTER DELETE ON responses WHEN old.folder NOT NULL BEGIN
      INSERT INTO released_folders VALUES (old.folder);
    END;
    """,
    """
    CREATE TABLE server (one INTEGER PRIMARY KEY CHECK (one = 1), record BLOB NOT NULL);
    INSERT INTO server SELECT one, record FROM circumstances;
    CREATE TABLE waiting_closes (popup INTEGER PRIMARY KEY);
    CREATE TABLE withdrawals (last_row INTEGER NOT NULL, record BLOB NOT NULL);
    CREATE TABLE set_aside (source TEXT NOT NULL, problem TEXT NOT NULL, folder TEXT, record BLOB);

    ALTER TABLE apps ADD COLUMN badged INTEGER;
    CREATE INDEX apps_badged ON apps (app) WHERE badged NOT NULL;

    ALTER TABLE pending ADD COLUMN pressing INTEGER;
    CREATE INDEX pending_pressing ON pending (due) WHERE pressing NOT NULL;

    -- From here on, `phase` holds the stage, `rank` the lane (0 unless queued), and `held_until` the deadline.
    ALTER TABLE showings ADD COLUMN session INTEGER;
    ALTER TABLE showings ADD COLUMN tag TEXT;
    DROP INDEX showings_by_phase;
    CREATE INDEX showings_by_stage ON showings (phase, rank, app);
    CREATE INDEX showings_unlisted ON showings (app) WHERE phase != 'listed';
    CREATE INDEX showings_by_tag ON showings (app, tag) WHERE tag NOT NULL;
    CREATE INDEX showings_by_session ON showings (session) WHERE session NOT NULL;
    """,
    """
    CREATE TABLE quiet (one INTEGER PRIMARY KEY CHECK (one = 1), record BLOB NOT NULL);
    CREATE TABLE synced_lines (
      file TEXT NOT NULL, app TEXT NOT NULL, id TEXT NOT NULL, record BLOB NOT NULL, UNIQUE (file, app, id));
    """,
    """
    CREATE TABLE channels (url TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    -- The ids of the messages that have been dealt with, numbered within their channel.
    CREATE TABLE messages (url TEXT NOT NULL, id TEXT NOT NULL, number INTEGER NOT NULL, UNIQUE (url, id));
    CREATE INDEX messages_by_number ON messages (url, number);
    CREATE TABLE extensions (id TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    CREATE INDEX history_by_app ON history (app);
    """,
    """
    ALTER TABLE circumstances RENAME TO boot;
    ALTER TABLE withdrawals RENAME TO orders;
    ALTER TABLE showings RENAME COLUMN phase TO stage;
    ALTER TABLE showings RENAME COLUMN rank TO lane;
    ALTER TABLE showings RENAME COLUMN held_until TO deadline;
    DROP INDEX showings_by_hold;
    CREATE INDEX showings_by_deadline ON showings (deadline) WHERE deadline NOT NULL;
    -- The sum of all changes to the clock. Countdowns and deadlines are stored without it, so one write moves them all.
    CREATE TABLE clock_shift (one INTEGER PRIMARY KEY CHECK (one = 1), shift INTEGER NOT NULL);
    INSERT INTO clock_shift VALUES (1, 0);
    ALTER TABLE pending ADD COLUMN countdown INTEGER NOT NULL DEFAULT 0;
    DROP INDEX pending_by_due;
    DROP INDEX pending_pressing;
    UPDATE pending SET countdown = 1 WHERE basis = 0 AND due < 9223372036854775807;
    CREATE INDEX pending_by_due ON pending (countdown, due);
    CREATE INDEX pending_pressing ON pending (countdown, due) WHERE pressing NOT NULL;
    """,
    """
    CREATE TABLE calendar_sources (id TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    CREATE TABLE events (
      id TEXT NOT NULL, calendar TEXT NOT NULL, source TEXT NOT NULL,
      starts INTEGER NOT NULL, ends INTEGER NOT NULL, record BLOB NOT NULL,
      UNIQUE (id, calendar));
    CREATE INDEX events_by_start ON events (starts);
    CREATE INDEX events_by_calendar ON events (calendar, starts, ends);
    CREATE INDEX events_by_source ON events (source);
    CREATE TABLE reminder_ledgers (id TEXT NOT NULL UNIQUE, kept_until INTEGER NOT NULL, record BLOB NOT NULL);
    CREATE INDEX reminder_ledgers_by_date ON reminder_ledgers (kept_until);
    ALTER TABLE pending ADD COLUMN excepting INTEGER;
    CREATE INDEX pending_excepting ON pending (excepting) WHERE excepting NOT NULL;
    """,
    """
    -- `words` is the text that a search compares, or NULL if that is long.
    ALTER TABLE pending ADD COLUMN words TEXT;
    ALTER TABLE showings ADD COLUMN words TEXT;
    ALTER TABLE history ADD COLUMN words TEXT;
    ALTER TABLE pending ADD COLUMN list TEXT;
    CREATE INDEX pending_by_list ON pending (list) WHERE list NOT NULL;
    ALTER TABLE showings ADD COLUMN ring_end INTEGER;
    CREATE INDEX showings_ringing ON showings (ring_end) WHERE ring_end NOT NULL;
    """,
    """
    CREATE TABLE phones (topic TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    CREATE TABLE phone_messages (id TEXT NOT NULL UNIQUE, record BLOB NOT NULL);
    ALTER TABLE apps ADD COLUMN phone INTEGER;
    CREATE INDEX apps_for_phone ON apps (app) WHERE phone NOT NULL;
    ALTER TABLE pending ADD COLUMN phone INTEGER;
    ALTER TABLE pending ADD COLUMN waking INTEGER;
    CREATE INDEX pending_waking ON pending (countdown, due) WHERE waking NOT NULL;
    -- `phone` is 2 for a showing that was marked by itself, and 1 for one that was marked with all of its app's.
    ALTER TABLE showings ADD COLUMN phone INTEGER;
    CREATE INDEX showings_for_phone ON showings (phone) WHERE phone NOT NULL;
    """,
  ]

  /// The tables of format 1, which start on the same pages in every store.
  static let firstTables: [String] = [
    "circumstances", "apps", "categories", "pending", "showings", "history", "responses",
  ]

  /// The name of the table `orders` up to format 4, for the recovery of a store that has not been upgraded.
  static let formerOrders: String = "withdrawals"

  /// The number of the store's format. Throws if the format is newer than this version of Popcue reads.
  static func version(of database: Database) throws -> Int {
    let version = try database.number("PRAGMA user_version") ?? 0
    guard (0...migrations.count).contains(version) else {
      throw Failure(
        .storage,
        tr(
          """
          the store \(database.path.quoted) was written by a newer Popcue (format \(version); this one reads up to \
          \(migrations.count)). It has not been touched. Upgrade Popcue to use it.
          """))
    }
    return version
  }

  /// Runs every missing step of `migrations` in one transaction, which ends with `upgradeRecords`.
  static func migrate(_ database: Database, upgradeRecords: () throws -> Void) throws {
    let steps = migrations.dropFirst(try version(of: database))
    guard !steps.isEmpty else { return }
    try database.transaction {
      for step in steps { try database.script(step) }
      try upgradeRecords()
      try database.script("PRAGMA user_version = \(migrations.count)")
    }
  }
}
