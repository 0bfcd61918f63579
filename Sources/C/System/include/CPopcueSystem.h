// The Linux calls that Swift's Glibc module leaves out.
#pragma once

#include <libintl.h>
#include <locale.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <sys/types.h>
#include <wchar.h>

/// Starts a program on three `streams` (-1 is /dev/null) and returns an errno value.
/// In a new session it inherits no other descriptor and no ignored signal.
int popcue_spawn(pid_t *_Nonnull pid, const char *_Nonnull path, char *_Nullable const *_Nonnull arguments,
                 char *_Nullable const *_Nonnull environment, const char *_Nullable folder,
                 const int *_Nonnull streams, int new_session);

/// The same in a new session, under a forked supervisor, whose id it gives. The fourth of the `descriptors` is a lifeline.
/// Once the program ends or that turns readable, the supervisor kills all that is left, and exits with its status.
int popcue_spawn_supervised(pid_t *_Nonnull pid, const char *_Nonnull path, char *_Nullable const *_Nonnull arguments,
                            char *_Nullable const *_Nonnull environment, const char *_Nullable folder,
                            const int *_Nonnull descriptors);

/// A file that lives in memory and has no name.
int popcue_memory_file(void);

/// Swift's Glibc module leaves out `syncfs`.
int popcue_sync_file_system(int descriptor);

/// A descriptor that turns readable when the process ends.
int popcue_open_process(pid_t id);

/// The process's argument at this index, or NULL just past the last one.
const char *_Nullable popcue_argument(int index);

/// The columns that a code point takes in a terminal, whatever the process's locale.
int popcue_column_width(uint32_t code_point);

/// A locale with the language and the dates that the environment names, or NULL if neither of them is installed.
locale_t _Nullable popcue_environment_locale(void);

/// The name of the locale whose dates the calling thread uses.
const char *_Nonnull popcue_time_locale_name(void);

/// The day on which that locale starts the week. Monday is 1.
int popcue_first_weekday(void);
