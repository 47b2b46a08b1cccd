// The Linux calls and processor instructions that Swift cannot reach. A port to another system starts here.
#pragma once
#include <spawn.h>
#include <stdbool.h>
#include <stdint.h>

/// `pipe`, with both ends closed on exec.
int whistle_pipe(int ends[2]);

/// Opens a new file in `folder` that has no name and goes away when it is closed.
int whistle_open_unnamed(const char *folder, mode_t mode);

/// Opens a new file that lives in memory.
int whistle_open_in_memory(void);

/// `rename`, failing with EEXIST instead of replacing `to`.
int whistle_rename_exclusively(const char *from, const char *to);

/// Keeps a child from inheriting any descriptor from `first` up.
int whistle_close_from(posix_spawn_file_actions_t *actions, int first);

/// A descriptor that becomes readable when a file in `folder` is written, made or removed.
int whistle_watch_folder(const char *folder);

/// Makes `malloc` keep what is freed, up to some megabytes, instead of giving it back and faulting it in again.
/// Threads share one heap unless they are many and busy.
void whistle_tune_allocator(bool has_busy_threads);

/// Has the kernel map the next `size` bytes of the heap at once, if it can.
void whistle_warm_heap(size_t size);

/// How many cores this process may run on.
int whistle_core_count(void);

/// Runs `body` on a new, detached thread, and returns 0 or an error's number.
///
/// The thread starts on another core than the caller's. Left to itself, Linux may queue it behind the caller for longer
/// than a whole command takes.
int whistle_start_thread(void (*body)(void *), void *argument);

/// How many terminal columns a character takes: 0, 1 or 2, and -1 for a control character.
int whistle_column_count(uint32_t scalar);

/// The width of the terminal on `descriptor`, or 0.
int whistle_terminal_width(int descriptor);

/// Lets a pipe hold `size` bytes, where the system allows it.
void whistle_set_pipe_size(int descriptor, int size);

/// Starts or stops dropping what the calling thread prints to the C stream `stderr`. Descriptor 2 is untouched.
void whistle_mute_stderr(int muted);

/// Whether `whistle_sha256_compress` may be called on this processor.
bool whistle_has_sha256_instructions(void);

/// Takes `count` blocks of 64 bytes into the 8 words of `state`, with the 64 round `constants`.
void whistle_sha256_compress(uint32_t *state, const uint32_t *constants, const void *blocks, long count);
