// Its folder is beside GLib's, under any prefix.
#include <../gio-unix-2.0/gio/gdesktopappinfo.h>

// GLib's flags import as different Swift types from one release to the next, so they are spelled here.

static inline GType popcue_launch_context_subclass(const char *name, GClassInitFunc set_up) {
  return g_type_register_static_simple(G_TYPE_APP_LAUNCH_CONTEXT, name, sizeof(GAppLaunchContextClass), set_up,
                                       sizeof(GAppLaunchContext), NULL, (GTypeFlags)0);
}

static inline gboolean popcue_launch_as_child(GDesktopAppInfo *entry, GDesktopAppLaunchCallback started,
                                              GError **error) {
  return g_desktop_app_info_launch_uris_as_manager(entry, NULL, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                                   NULL, NULL, started, NULL, error);
}
