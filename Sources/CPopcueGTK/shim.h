#include <glib-unix.h>
#include <gtk/gtk.h>

// Swift cannot call variadic functions, and imports GLib's flags differently from one release to the next.

static inline void popcue_set_accessible_name(GtkWidget *widget, const char *name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static inline void popcue_prefer_dark(gboolean is_dark) {
  g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", is_dark, NULL);
}

static inline void popcue_set_placeholder(GtkWidget *field, const char *text) {
  g_object_set(field, "placeholder-text", text, NULL);
}

static inline GtkApplication *popcue_application_new(const char *id, gboolean is_unique) {
  return gtk_application_new(id, is_unique ? (GApplicationFlags)0 : G_APPLICATION_NON_UNIQUE);
}

static inline guint popcue_watch_input(int descriptor, GUnixFDSourceFunc callback, gpointer data, GDestroyNotify release) {
  return g_unix_fd_add_full(G_PRIORITY_DEFAULT, descriptor, G_IO_IN, callback, data, release);
}
