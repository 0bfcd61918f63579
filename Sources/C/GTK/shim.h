#include <adwaita.h>
#include <cairo-pdf.h>
#include <glib-unix.h>
#include <gtk/gtkunixprint.h>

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

// What replaces these is not in GTK 4.8.
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

// Without a name, it chooses a folder.
static inline gpointer popcue_file_chooser_new(GtkWindow *parent, const char *name) {
  GtkFileChooserAction action = name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new("Save As", parent, action, "_Save", NULL);
  if (name) gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  return chooser;
}

// The filter is by `suffix` or by `media_type`, if either is given.
static inline gpointer popcue_source_chooser_new(GtkWindow *parent, const char *title, gboolean is_folder,
                                                 const char *suffix, const char *media_type) {
  GtkFileChooserAction action = is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN;
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
  if (suffix || media_type) {
    GtkFileFilter *filter = gtk_file_filter_new();
    if (suffix) gtk_file_filter_add_suffix(filter, suffix);
    if (media_type) gtk_file_filter_add_mime_type(filter, media_type);
    gtk_file_chooser_set_filter(GTK_FILE_CHOOSER(chooser), filter);
    g_object_unref(filter);
  }
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  return chooser;
}

static inline char *popcue_chosen_path(gpointer chooser) {
  GFile *file = gtk_file_chooser_get_file(chooser);
  if (!file) return NULL;
  char *path = g_file_get_path(file);
  g_object_unref(file);
  return path;
}

static inline void popcue_paint_pixels(cairo_t *canvas, GdkPixbuf *pixels) {
  gdk_cairo_set_source_pixbuf(canvas, pixels, 0, 0);
  cairo_paint(canvas);
}

G_GNUC_END_IGNORE_DEPRECATIONS
