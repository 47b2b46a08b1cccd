#define _GNU_SOURCE
#include "CSystem.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

int whistle_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

int whistle_open_unnamed(const char *folder, mode_t mode) { return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode); }

int whistle_open_in_memory(void) { return memfd_create("whistle", MFD_CLOEXEC); }

int whistle_rename_exclusively(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
    if (errno != EINVAL && errno != ENOSYS) return -1;
    // Network file systems lack the flag.
    if (access(to, F_OK) == 0) {
        errno = EEXIST;
        return -1;
    }
    return rename(from, to);
}

int whistle_close_from(posix_spawn_file_actions_t *actions, int first) {
    return posix_spawn_file_actions_addclosefrom_np(actions, first);
}

int whistle_watch_folder(const char *folder) {
    int watch = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watch < 0 || inotify_add_watch(watch, folder, IN_MODIFY | IN_CREATE | IN_DELETE | IN_MOVED_TO) >= 0) {
        return watch;
    }
    close(watch);
    return -1;
}

void whistle_tune_allocator(bool has_busy_threads) {
    if (!has_busy_threads) mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 8 << 20);
}

void whistle_warm_heap(size_t size) {
#ifdef MADV_POPULATE_WRITE
    void *pages = valloc(size);
    if (pages) madvise(pages, size, MADV_POPULATE_WRITE);
    free(pages);
#endif
}

int whistle_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct thread_start {
    void (*body)(void *);
    void *argument;
    cpu_set_t cores;
};

static void *run_thread(void *pointer) {
    struct thread_start *start = pointer;
    if (CPU_COUNT(&start->cores) > 1) sched_setaffinity(0, sizeof start->cores, &start->cores);
    start->body(start->argument);
    free(start);
    return NULL;
}

int whistle_start_thread(void (*body)(void *), void *argument) {
    struct thread_start *start = calloc(1, sizeof *start);
    if (!start) return ENOMEM;
    start->body = body;
    start->argument = argument;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    int own = sched_getcpu();
    if (own >= 0 && sched_getaffinity(0, sizeof start->cores, &start->cores) == 0 && CPU_COUNT(&start->cores) > 1) {
        cpu_set_t others = start->cores;
        CPU_CLR(own, &others);
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    }
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, run_thread, start);
    // A sandbox may forbid the choice of cores.
    if (error != 0 && (error = pthread_create(&thread, NULL, run_thread, start)) == 0) pthread_detach(thread);
    pthread_attr_destroy(&attributes);
    if (error != 0) free(start);
    return error;
}

static locale_t unicode_locale;

static void load_unicode_locale(void) { unicode_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0); }

int whistle_column_count(uint32_t scalar) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode_locale);
    if (!unicode_locale) return 1;
    locale_t previous = uselocale(unicode_locale);
    int count = wcwidth((wchar_t)scalar);
    uselocale(previous);
    return count;
}

int whistle_terminal_width(int descriptor) {
    struct winsize size;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

void whistle_set_pipe_size(int descriptor, int size) { fcntl(descriptor, F_SETPIPE_SZ, size); }

static _Thread_local int is_muted;

static ssize_t write_unless_muted(void *cookie, const char *bytes, size_t count) {
    ssize_t written = is_muted ? (ssize_t)count : write(STDERR_FILENO, bytes, count);
    return written < 0 ? 0 : written;
}

// glibc documents `stderr` as a variable that a program may set.
static void filter_stderr(void) {
    FILE *filter = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_unless_muted});
    if (!filter) return;
    setvbuf(filter, NULL, _IONBF, 0);
    stderr = filter;
}

void whistle_mute_stderr(int muted) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, filter_stderr);
    is_muted = muted;
}
