/* Opening a database: telling ours from others', and creating one safely beside other writers. */
#include "base/clock.h"
#include "base/folder.h"
#include "base/memory.h"
#include "store/database.h"
#include <string.h>
#include <sys/stat.h>

enum { APPLICATION_ID = 0x504B5354 /* "PKST" */, BUSY_SECONDS = 120 };

static bool locate_cache(Text *path, Diag *diag) {
  if (!folder_user_cache(path, diag)) return false;
  text_printf(path, "/packsat-%d.db", STORE_FORMAT);
  return true;
}

static bool open_connection(Store *store, bool may_create, Diag *diag) {
  /* SQLite gives names such as ":memory:" and "file:x" meanings of their own. */
  Text name = {0};
  text_printf(&name, "%s%s", store->path[0] == '/' ? "" : "./", store->path);
  int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (may_create ? SQLITE_OPEN_CREATE : 0);
  int status = sqlite3_open_v2(name.at, &store->connection, flags, NULL);
  vec_free(&name);
  if (status != SQLITE_OK) {
    int cause = sqlite3_system_errno(store->connection);
    return diag_error(diag, store->path, "cannot open the database: %s",
                      cause ? strerror(cause) : sqlite3_errstr(status));
  }
  sqlite3_busy_timeout(store->connection, BUSY_SECONDS * 1000);
  sqlite3_db_config(store->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config(store->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  sqlite3_db_config(store->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  return true;
}

static bool accept_identity(const Store *store, int64_t application, int64_t format, Diag *diag) {
  if (application != APPLICATION_ID || format < 1)
    return diag_error(diag, store->path, "this is not a packsat database; it was left as it is");
  if (format > STORE_FORMAT)
    return diag_error(
        diag, store->path,
        "the database has format %lld, but this packsat reads only format %d; use a newer packsat",
        (long long)format, STORE_FORMAT);
  return true;
}

static int64_t big_endian(const unsigned char *bytes) {
  return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* Even a query can change a file, by recovering its journal, so the header is judged first. It is read
 * through SQLite's descriptor, because closing another would release this process's locks. */
static bool accept_header(const Store *store, Diag *diag) {
  enum { HEADER_BYTES = 100, FORMAT_AT = 60, APPLICATION_AT = 68 };
  static const char magic[] = "SQLite format 3";
  sqlite3_file *file = NULL;
  sqlite3_file_control(store->connection, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
  struct stat status;
  if (stat(store->path, &status) || !S_ISREG(status.st_mode)) return accept_identity(store, 0, 0, diag);
  if (!status.st_size) return true;
  unsigned char header[HEADER_BYTES] = {0};
  file->pMethods->xRead(file, header, sizeof header, 0);
  if (memcmp(header, magic, sizeof magic) != 0) return accept_identity(store, 0, 0, diag);
  return accept_identity(store, big_endian(header + APPLICATION_AT), big_endian(header + FORMAT_AT), diag);
}

static bool is_blank(Store *store) { return !database_run(store, "PRAGMA schema_version", ""); }

/* The schema is written before the switch to a write-ahead log, so the header always names its owner. */
static bool create_if_blank(Store *store, Diag *diag) {
  if (!is_blank(store) || database_failed(store)) return database_report(store, "read the database", diag);
  /* auto_vacuum writes the header and so takes the write lock. It has no effect after BEGIN IMMEDIATE. */
  database_script(store, "PRAGMA page_size = 8192; BEGIN; PRAGMA auto_vacuum = INCREMENTAL");
  if (is_blank(store)) {
    Text identity = {0};
    text_printf(&identity, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID,
                STORE_FORMAT);
    database_script(store, identity.at);
    vec_free(&identity);
    schema_create(store);
  }
  return database_end(store, "create the database", diag);
}

static bool accept_contents(Store *store, Diag *diag) {
  int64_t application = database_run(store, "PRAGMA application_id", "");
  int64_t format = database_run(store, "PRAGMA user_version", "");
  return database_report(store, "read the database", diag) &&
         accept_identity(store, application, format, diag);
}

static bool configure(Store *store, Diag *diag) {
  sqlite3_db_config(store->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
  /* The switch does not wait for other connections by itself. A file that cannot switch is still usable. */
  double deadline = clock_seconds() + BUSY_SECONDS;
  while (sqlite3_exec(store->connection, "PRAGMA journal_mode = WAL", NULL, NULL, NULL) == SQLITE_BUSY &&
         clock_seconds() < deadline)
    sqlite3_sleep(2);
  database_script(store, "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF");
  return database_report(store, "open the database", diag);
}

Store *store_open(const StoreOptions *options, Diag *diag) {
  Text path = {0};
  if (options->path) text_printf(&path, "%s", options->path);
  bool ok = options->path || locate_cache(&path, diag);
  Store *store = NEW(Store, 1);
  store->path = memory_copy_string(text_string(&path));
  vec_free(&path);
  if (!options->path) store->cap_bytes = options->cache_bytes ? options->cache_bytes : STORE_CACHE_BYTES;
  ok = ok && open_connection(store, !options->path || !options->must_exist, diag) &&
       accept_header(store, diag) && create_if_blank(store, diag) && accept_contents(store, diag) &&
       configure(store, diag);
  if (ok) return store;
  store_close(store);
  return NULL;
}

void store_close(Store *store) {
  if (!store) return;
  sqlite3_close(store->connection);
  vec_free(&store->failure);
  free(store->path);
  free(store);
}

const char *store_path(const Store *store) { return store->path; }

bool store_is_file(const Store *store, const char *path) {
  struct stat own;
  struct stat other;
  return !stat(store->path, &own) && !stat(path, &other) && own.st_dev == other.st_dev &&
         own.st_ino == other.st_ino;
}

bool store_may_write(const Store *store, const char *path, Diag *diag) {
  return !store_is_file(store, path) || diag_error(diag, path, "this is the database; write to another file");
}
