#include <sqlite3.h>

/// Swift cannot call a C variadic function, so this fixes the arguments of `sqlite3_db_config`.
static inline int whistle_sqlite_set_flag(sqlite3 *database, int option, int value) {
    return sqlite3_db_config(database, option, value, (int *)0);
}

/// The same for `sqlite3_config`.
static inline int whistle_sqlite_configure(int option, int value) { return sqlite3_config(option, value); }
