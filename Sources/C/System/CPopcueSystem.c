#define _GNU_SOURCE
#include "CPopcueSystem.h"

#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <wchar.h>

int popcue_spawn(pid_t *pid, const char *path, char *const *arguments, char *const *environment, const char *folder,
                 const int *streams, int new_session) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; stream++) {
    if (streams[stream] < 0) {
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
  }
  if (new_session) posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (folder) posix_spawn_file_actions_addchdir_np(&actions, folder);

  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | (new_session ? POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID : 0));

  int result = posix_spawn(pid, path, &actions, &attributes, arguments, environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return result;
}

int popcue_memory_file(void) { return memfd_create("popcue", MFD_CLOEXEC); }

int popcue_open_process(pid_t id) { return (int)syscall(SYS_pidfd_open, id, 0); }

static char **program_arguments;

// glibc passes main's arguments to every constructor, also in a library that is loaded later.
__attribute__((constructor)) static void keep_arguments(int count, char **arguments) { program_arguments = arguments; }

const char *popcue_argument(int index) { return program_arguments[index]; }

static locale_t unicode_locale;

static void load_unicode_locale(void) { unicode_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0); }

int popcue_column_width(uint32_t code_point) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_unicode_locale);
  locale_t previous = uselocale(unicode_locale);
  int width = wcwidth((wchar_t)code_point);
  uselocale(previous);
  return width < 0 ? 1 : width;
}

int popcue_sync_file_system(int descriptor) { return syncfs(descriptor); }
