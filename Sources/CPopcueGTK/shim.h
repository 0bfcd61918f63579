#include <adwaita.h>
#include <glib-unix.h>

// Swift cannot call variadic functions, and imports GLib's flags differently from one release to the next.

static inline void popcue_set_accessible_name(gpointer widget, const char *name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static inline void popcue_set_accessible_description(gpointer widget, const char *text) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static inline gpointer popcue_application_new(const char *id, gboolean is_unique) {
  return adw_application_new(id, is_unique ? (GApplicationFlags)0 : G_APPLICATION_NON_UNIQUE);
}

static inline guint popcue_watch_input(int descriptor, GUnixFDSourceFunc callback, gpointer data, GDestroyNotify release) {
  return g_unix_fd_add_full(G_PRIORITY_DEFAULT, descriptor, G_IO_IN, callback, data, release);
}
