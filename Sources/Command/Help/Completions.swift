import PopcueBasics
import PopcueClient
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueTime
import PopcueWire

// `completions`. Each script asks `popcue __complete`, which prints a candidate and a description on each line.
extension Context {
  /// Printed in place of candidates, to have the shell complete a file's name.
  private static let filesDirective = ":files"

  private static let bash = #"""
    _popcue() {
        local line words=() word
        COMPREPLY=()
        # COMP_WORDS is split at colons too, which would break up times and ids.
        for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
            if [[ ${#words[@]} -gt 0 && ($word == [:=] || ${words[-1]} == *[:=]) ]]; then
                words[-1]+=$word
            else
                words+=("$word")
            fi
        done
        local typed=${words[-1]} done=
        [[ $typed != *[:=]* ]] || done=${typed%"${typed##*[:=]}"}
        while IFS= read -r line; do
            if [[ $line == :files ]]; then
                compopt -o default 2>/dev/null
            else
                line=${line%%$'\t'*}
                printf -v line %q "${line#"$done"}"
                COMPREPLY+=("$line")
            fi
        done < <(popcue __complete -- "${words[@]}" 2>/dev/null)
    }
    complete -F _popcue popcue
    """#

  private static let zsh = #"""
    #compdef popcue
    _popcue() {
        local -a lines
        lines=(${(f)"$(popcue __complete -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
        if [[ $lines[1] == :files ]]; then
            _files
        else
            lines=("${(@)lines//:/\\:}")
            lines=("${(@)lines/$'\t'/:}")
            _describe popcue lines
        fi
    }
    if [[ $funcstack[1] == _popcue ]]; then _popcue "$@"; else compdef _popcue popcue; fi
    """#

  private static let fish = #"""
    function __popcue_complete
        set -l words (commandline -opc)
        set -l typed (commandline -ct)
        set -l lines (popcue __complete -- $words[2..-1] "$typed" 2>/dev/null)
        if test "$lines[1]" = :files
            __fish_complete_path "$typed"
        else
            string join \n -- $lines
        end
    end
    complete -c popcue -f -a '(__popcue_complete)'
    """#

  func printCompletionScript() throws -> ExitStatus {
    try Output.print(operands[0].choice(among: ["bash": Self.bash, "zsh": Self.zsh, "fish": Self.fish]))
    return .done
  }

  /// The operands are the words so far, of which the last is being typed.
  func complete() throws -> ExitStatus {
    guard let candidates = candidates() else {
      try Output.print(Self.filesDirective)
      return .done
    }
    for (word, note) in candidates where word.hasPrefix(operands.last ?? "") && word == word.terminalSafe {
      try Output.print(note.isEmpty ? word : "\(word)\t\(note.shortened(toBytes: 70).terminalSafe)")
    }
    return .done
  }

  /// `nil` tells the shell to complete file names.
  private func candidates() -> [(word: String, note: String)]? {
    var words = Array(operands.dropLast())
    guard let position = Invocation.commandPosition(in: words) else { return candidates(for: .commands, in: nil) }
    guard let command = try? Command.named(words.remove(at: position)) else { return [] }
    let invocation = Invocation(unfinished: words, for: command)
    if !words.contains("--") {
      if let option = words.last.flatMap(command.option(spelled:)), option.valueName != nil {
        return candidates(for: option.completion, in: invocation)
      }
      if operands.last?.hasPrefix("-") == true { return command.longSpellings }
    }
    let index = invocation.operands.count
    guard index < command.operandNames.count || command.takesAnyNumberOfOperands else { return [] }
    return candidates(for: command.completions.prefix(index + 1).last ?? .nothing, in: invocation)
  }

  private func candidates(for completion: Completion, in invocation: Invocation?) -> [(word: String, note: String)]? {
    let app = invocation?.options.app ?? Key.defaultApp
    let categories = { (try? client.all(Interface.listCategories, Query(app: app))) ?? [] }
    switch completion {
    case .nothing: return []
    case .files: return nil
    case .words(let words): return words.map { ($0, "") }
    case .commands: return Command.listed.map { ($0.name, $0.summary) }
    case .zones: return Zone.names.map { ($0, "") }
    case .ids: return liveKeys(app: app).map { ($0.key.id.text, $0.title) }
    case .lists: return ((try? client.all(Interface.listLists, Query())) ?? []).map { ($0.name, "") }
    case .categories: return categories().map { ($0.id.text, "") }
    case .apps: return (try? client.all(Interface.listApps, Query()).map { ($0.app.id.text, $0.displayName) }) ?? []
    case .subscriptions:
      let statuses = (try? client.all(Interface.listSubscriptions, Query())) ?? []
      return statuses.filter { !$0.isRegistration }.map { ($0.url, "") }
    case .calendars:
      guard invocation?.operands.first != "add" || invocation?.command.name != "calendar" else { return nil }
      return ((try? client.calendarSources()) ?? []).flatMap { status in
        Set([status.name] + status.calendars.map(status.source.name)).sorted().map { ($0, "") }
      }
    case .extensions:
      return (try? client.all(Interface.listExtensions, Query()).map { ($0.manifest.id.text, $0.manifest.name) }) ?? []
    case .actions:
      let request = try? client.all(
        Interface.listDelivered, Query(app: app, id: invocation?.operands.first.map { RequestID($0) })
      ).first?
      .request
      let category = categories().first { request?.content.category == $0.id }
      let actions = request?.actions(with: category) ?? []
      return actions.map { ($0.id, $0.title) } + [
        ("default", tr("As a click on the body")), ("dismiss", tr("As closing it")),
      ]
    }
  }
}
