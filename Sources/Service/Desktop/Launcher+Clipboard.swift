package import PopcueModel

extension Launcher {
  /// A clipboard holds nothing itself, so the text goes to a tool that stays to serve it. Only the desktop's variables
  /// tell which tool that is.
  private static let copyScript = """
    copy() { command -v "$1" >/dev/null || return; printf %s "$text" | "$@"; exit; }
    text=$POPCUE_TEXT
    unset POPCUE_TEXT
    [ -z "$WAYLAND_DISPLAY" ] || copy wl-copy
    copy xclip -selection clipboard
    copy xsel --input --clipboard
    echo "copying needs wl-clipboard or xclip" >&2
    exit 127
    """

  package func copy(_ text: String, ended: @escaping (_ problem: Cause?) -> Void) {
    start(["/bin/sh", "-c", Self.copyScript], variables: ["POPCUE_TEXT": text], ended: ended)
  }
}
