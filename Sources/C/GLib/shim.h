#include <glib-unix.h>

// GLib's flags import as different Swift types from one release to the next, so they are spelled here.

static inline GSource *popcue_descriptor_source(int descriptor, gboolean for_writing, GUnixFDSourceFunc callback,
                                                gpointer data, GDestroyNotify release) {
  GSource *source = g_unix_fd_source_new(descriptor, for_writing ? G_IO_OUT : G_IO_IN);
  g_source_set_callback(source, G_SOURCE_FUNC(callback), data, release);
  return source;
}


// libdispatch's hooks for a foreign main loop.
int _dispatch_get_main_queue_handle_4CF(void);
void _dispatch_main_queue_callback_4CF(void *message);
