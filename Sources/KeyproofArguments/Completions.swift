/// Completion scripts, made from the same `Usage`s as the parsing and the help.
package enum Shell: String, CaseIterable, Sendable {
  case bash
  case zsh
  case fish

  /// Operands and free values complete as files.
  package func completions(for usages: [Usage]) -> String {
    let program: String = usages.first?.words.first ?? ""
    let menus: [Menu] = Menu.all(for: usages)
    switch self {
    case .bash:
      return """
        _\(program)() {
          local current=${COMP_WORDS[COMP_CWORD]} before="${COMP_WORDS[*]:1:COMP_CWORD-1} " offers=
        \(Self.caseStatement(menus))
          COMPREPLY=($(compgen -W "$offers" -- "$current"))
        }
        complete -o default -F _\(program) \(program)

        """
    case .zsh:
      return """
        #compdef \(program)
        _\(program)() {
          local current=${words[CURRENT]} before="${(j: :)words[2,CURRENT-1]} " offers=
        \(Self.caseStatement(menus))
          if [[ -n $offers ]]; then compadd -- ${=offers}; else _files; fi
        }
        if [[ $funcstack[1] == _\(program) ]]; then _\(program) "$@"; else compdef _\(program) \(program); fi

        """
    case .fish:
      return """
        function __\(program)_after
          set -l words (commandline -opc)
          set -e words[1]
          string match -q -- $argv[1] "$words "
        end

        """
          + menus.map { menu in
            let start: String = "complete -c \(program) -n '__\(program)_after \"\(menu.before) "
            guard let options: [Option] = menu.options else {
              return "\(start)\"' -f -a '\(menu.words.joined(separator: " "))'\n"
            }
            return options.map { option in
              let value: String =
                option.choices.isEmpty
                ? (option.valueName == nil ? "" : " -r")
                : " -x -a '\(option.choices.joined(separator: " "))'"
              return "\(start)*\"' -l \(option.name)\(value)\n"
            }.joined()
          }.joined()
    }
  }

  /// Sets `offers` from `before` and `current`, in the syntax that bash and zsh share.
  private static func caseStatement(_ menus: [Menu]) -> String {
    let arms: [String] = menus.flatMap { menu -> [String] in
      let start: String = "    \"\(menu.before) \""
      guard let options: [Option] = menu.options else {
        return ["\(start)) offers='\(menu.words.joined(separator: " "))' ;;"]
      }
      let names: String = options.map { "--\($0.name)" }.joined(separator: " ")
      return options.filter { !$0.choices.isEmpty }.map {
        "\(start)*\"--\($0.name) \") offers='\($0.choices.joined(separator: " "))' ;;"
      } + ["\(start)*) [[ $current == -* ]] && offers='\(names)' ;;"]
    }
    return (["  case $before in"] + arms + ["  esac"]).joined(separator: "\n")
  }
}

/// What can follow some words: more words of a command's name, or its options.
private struct Menu {
  let before: String
  var words: [String] = []
  var options: [Option]?

  static func all(for usages: [Usage]) -> [Menu] {
    var names: [Menu] = [Menu(before: "", words: ["help", "--help", "--version"])]
    for usage: Usage in usages {
      let path: [String] = Array(usage.words.dropFirst())
      let offers: [String] = path + usage.operandChoices
      for (index, word) in offers.enumerated() {
        let before: String = path.prefix(index).joined(separator: " ")
        let position: Int = names.firstIndex { $0.before == before } ?? names.count
        if position == names.count { names.append(Menu(before: before)) }
        if !names[position].words.contains(word) { names[position].words.append(word) }
      }
    }
    return names
      + usages.sorted { $0.words.count > $1.words.count }.map {
        Menu(
          before: $0.words.dropFirst().joined(separator: " "),
          options: $0.options + [Option("help", help: "")])
      }
  }
}

extension Usage {
  fileprivate var words: [String] { name.split(separator: " ").map(String.init) }

  /// For operands that the help shows as `a|b|c`.
  fileprivate var operandChoices: [String] {
    let parts: [String] = operands.split(separator: "|").map(String.init)
    return parts.count > 1 && parts.allSatisfy { $0.allSatisfy(\.isLowercase) } ? parts : []
  }
}
