// A supervisor has to be forked, which Swift cannot do.
#define _GNU_SOURCE
#include "CPopcueSystem.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { lifeline = 3, descriptor_count = 4 };

static pid_t parent_of(pid_t id) {
  char text[512];
  snprintf(text, sizeof text, "/proc/%d/stat", id);
  int file = open(text, O_RDONLY);
  ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  text[length < 0 ? 0 : length] = 0;
  // The name comes first, and may itself hold brackets.
  const char *rest = strrchr(text, ')');
  pid_t parent = 0;
  if (rest) sscanf(rest, ") %*c %d", &parent);
  return parent;
}

// Returns whether there was one that could be killed.
static int kill_children(void) {
  DIR *processes = opendir("/proc");
  if (!processes) return 0;
  int has_killed = 0;
  for (struct dirent *entry; (entry = readdir(processes));) {
    pid_t id = atoi(entry->d_name);
    if (id > 0 && parent_of(id) == getpid() && kill(id, SIGKILL) == 0) has_killed = 1;
  }
  closedir(processes);
  return has_killed;
}

// Whatever left the program's process group becomes a child of the supervisor when its own parent dies.
static void end_descendants(void) {
  for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    if (!kill_children()) return;
    waitpid(-1, NULL, 0);
  }
}

// Anything else that the host has open, such as its lock and its bus, must not stay open here.
static void keep_only(const int *descriptors) {
  int copies[descriptor_count];
  for (int index = 0; index < descriptor_count; index++) {
    int source = descriptors[index] < 0 ? open("/dev/null", O_RDWR) : descriptors[index];
    copies[index] = fcntl(source, F_DUPFD, descriptor_count);
    if (copies[index] < 0) _exit(126);
  }
  for (int index = 0; index < descriptor_count; index++) dup2(copies[index], index);
  closefrom(descriptor_count);
}

static int supervise(const char *path, char *const *arguments, char *const *environment, const char *folder) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, NULL);
  signal(SIGCHLD, SIG_DFL);
  setsid();
  prctl(PR_SET_NAME, "popcue-guard");
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  pid_t program;
  int error = popcue_spawn(&program, path, arguments, environment, folder, (const int[]){0, 1, 2}, 1);
  if (error != 0) {
    // The program itself is known to be there.
    int is_bad_script = error == ENOEXEC || error == ENOENT;
    dprintf(2, "cannot run %s: %s\n", path, is_bad_script ? "its #! line is missing or wrong" : strerror(error));
    return 126;
  }
  for (int stream = 0; stream < 3; stream++) close(stream);
  struct pollfd ends[] = {{.fd = lifeline, .events = POLLIN}, {.fd = popcue_open_process(program), .events = POLLIN}};
  while (poll(ends, 2, -1) < 0 && errno == EINTR) {}

  int status = 0;
  kill(-program, SIGKILL);
  waitpid(program, &status, 0);
  end_descendants();
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int popcue_spawn_supervised(pid_t *pid, const char *path, char *const *arguments, char *const *environment,
                            const char *folder, const int *descriptors) {
  *pid = fork();
  if (*pid != 0) return *pid < 0 ? errno : 0;
  keep_only(descriptors);
  _exit(supervise(path, arguments, environment, folder));
}
