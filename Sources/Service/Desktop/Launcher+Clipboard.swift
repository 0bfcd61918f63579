internal import PopcueBasics
package import PopcueModel

extension Launcher {
  /// A clipboard holds nothing itself, so the text goes to a tool that stays to serve it. A script picks the tool,
  /// since only the desktop's variables tell which one fits. Its argument is the complaint for when there is no tool.
  private static let copyScript = """
    copy() { command -v "$1" >/dev/null || return; printf %s "$text" | "$@"; exit; }
    text=$POPCUE_TEXT
    unset POPCUE_TEXT
    [ -z "$WAYLAND_DISPLAY" ] || copy wl-copy
    copy xclip -selection clipboard
    copy xsel --input --clipboard
    printf '%s\\n' "$1" >&2
    exit 127
    """

  package func copy(_ text: String, ended: @escaping (_ problem: Cause?) -> Void) {
    let complaint = tr("copying needs wl-clipboard or xclip")
    start(["/bin/sh", "-c", Self.copyScript, "/bin/sh", complaint], variables: ["POPCUE_TEXT": text], ended: ended)
  }
}
