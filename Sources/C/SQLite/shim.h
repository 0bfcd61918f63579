#include <sqlite3.h>

// Swift cannot call a variadic function.
static inline void popcue_skip_checkpoint_on_close(sqlite3 *database) {
  sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, (int *)0);
}
