/* Loaded by LD_PRELOAD, this counts the calls that change the files in one folder, and spoils the chosen one.
   It sits below both SQLite and Python. Calls on any other path pass straight through. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The same as `Fault` in runs.py. */
enum fault { NONE, ERROR_ONCE, DISK_FULL, KILL, KILL_IN_MID_WRITE };

#define REAL(name) ({ static typeof(&name) real; real ? real : (real = dlsym(RTLD_NEXT, #name)); })

static char folder[PATH_MAX];
static enum fault fault;
static int fault_point, log_file = -1;
static atomic_int calls;

/* Each call is logged as a line of its name, its path, and the new path or the size written. They count from 1. */
void watch(const char *path, enum fault chosen, int point, int log) {
    snprintf(folder, sizeof folder, "%s", path);
    fault = chosen, fault_point = point, log_file = log, calls = 0;
}

static int is_watched(const char *path) {
    size_t length = strlen(folder);
    return length && !strncmp(path, folder, length) && (path[length] == '/' || !path[length]);
}

static const char *path_of(int file, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = 0;
    return path;
}

/* What is to happen to this call. Where it is to fail, errno is set. */
static enum fault fault_for(const char *call, const char *path, const char *detail) {
    if (log_file < 0 || !is_watched(path)) return NONE;
    int number = ++calls;
    dprintf(log_file, "%s\t%s\t%s\n", call, path, detail);
    if (fault == DISK_FULL && number >= fault_point && strcmp(call, "delete")) return errno = ENOSPC, fault;
    if (fault == DISK_FULL || number != fault_point) return NONE;
    if (fault == KILL) raise(SIGKILL);
    return errno = EIO, fault;
}

static int fails(const char *call, const char *path) { return fault_for(call, path, "") != NONE; }

#define WRITE(name, ...) { \
    char path[PATH_MAX], bytes[24]; \
    snprintf(bytes, sizeof bytes, "%zu", size); \
    enum fault now = fault_for("write", path_of(file, path), bytes); \
    if (now == KILL_IN_MID_WRITE) size /= 2; \
    else if (now != NONE) return -1; \
    ssize_t written = REAL(name)(__VA_ARGS__); \
    if (now == KILL_IN_MID_WRITE) raise(SIGKILL); \
    return written; \
}
ssize_t write(int file, const void *data, size_t size) WRITE(write, file, data, size)
ssize_t pwrite(int file, const void *data, size_t size, off_t at) WRITE(pwrite, file, data, size, at)
ssize_t pwrite64(int file, const void *data, size_t size, off64_t at) WRITE(pwrite64, file, data, size, at)

#define TRUNCATE(name) { \
    char path[PATH_MAX]; \
    return fails("truncate", path_of(file, path)) ? -1 : REAL(name)(file, size); \
}
int ftruncate(int file, off_t size) TRUNCATE(ftruncate)
int ftruncate64(int file, off64_t size) TRUNCATE(ftruncate64)

/* A kill loses nothing that the system has been given, so no time is spent on a real sync. */
#define SYNC(name) { \
    char path[PATH_MAX]; \
    return is_watched(path_of(file, path)) ? -fails("sync", path) : REAL(name)(file); \
}
int fsync(int file) SYNC(fsync)
int fdatasync(int file) SYNC(fdatasync)

#define OPEN(name) { \
    va_list rest; \
    va_start(rest, flags); \
    mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0; \
    va_end(rest); \
    return flags & O_CREAT && access(path, F_OK) && fails("create", path) ? -1 : REAL(name)(path, flags, mode); \
}
int open(const char *path, int flags, ...) OPEN(open)
int open64(const char *path, int flags, ...) OPEN(open64)

int mkdir(const char *path, mode_t mode) {
    return access(path, F_OK) && fails("mkdir", path) ? -1 : REAL(mkdir)(path, mode);
}

int rename(const char *path, const char *new_path) {
    return !access(path, F_OK) && fault_for("rename", path, new_path) != NONE ? -1 : REAL(rename)(path, new_path);
}

int unlink(const char *path) {
    return !access(path, F_OK) && fails("delete", path) ? -1 : REAL(unlink)(path);
}
