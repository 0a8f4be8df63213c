import KeyproofCore

extension Certificate {
  /// A script for any SMT-LIB 2 solver, in which each of three `check-sat` answers `unsat`.
  package var smtlib: String {
    let script: Script = Script(system)
    let moves: [TransitionSystem.Move] = system.moves
    var lines: [String] = [
      "; A proof that no run of the system below reaches the goal.",
      "; It holds if all three (check-sat) answer unsat.",
      "(set-option :incremental true)", "(set-logic QF_UF)",
      "", "; Constants: each keeps one value for a whole run.",
    ]
    lines += system.constants.map { "(declare-const \(script.text($0)) Bool)" }
    lines += ["", "; The state."]
    lines += system.variables.map { "(declare-const \(script.text($0)) Bool)" }
    lines += ["", "; Gates that the system and the goal are built from."]
    lines += script.gates(
      of: [system.admissible, goal] + system.initial + moves.flatMap { [$0.enabled] + $0.next }
    )
    .map { "(define-fun \($0.name) () Bool \($0.body))" }

    let parameters: [String] = system.variables.map { "(\(script.text($0)) Bool)" }
    let gates: [(name: String, body: String)] = script.gates(of: [invariant])
    lines += ["", "; The invariant, as a function of the state."]
    lines.append("(define-fun invariant (\(parameters.joined(separator: " "))) Bool")
    lines += gates.map { "  (let ((\($0.name) \($0.body)))" }
    lines.append("  " + script.text(invariant) + String(repeating: ")", count: gates.count + 1))

    lines += ["", "; Each move: it is enabled, and the state after it breaks the invariant."]
    for (index, move) in moves.enumerated() {
      lines.append("; " + Script.printable(move.name))
      lines.append(
        "(define-fun escape\(index) () Bool (and \(script.text(move.enabled)) (not \(script.invariant(in: move.next)))))"
      )
    }
    lines += [
      "", "; Only admissible constants count.", "(assert \(script.text(system.admissible)))",
    ]

    let holds: String = script.invariant(in: system.variables)
    let escapes: String = moves.indices.map { " escape\($0)" }.joined()
    lines += Script.obligation(
      "Initiation: the invariant holds at the start.",
      refuting: ["(not \(script.invariant(in: system.initial)))"])
    lines += Script.obligation(
      "Consecution: every move keeps the invariant.",
      refuting: [holds, moves.isEmpty ? "false" : "(or false\(escapes))"])
    lines += Script.obligation(
      "Safety: the invariant excludes the goal.", refuting: [holds, script.text(goal)])
    return lines.joined(separator: "\n") + "\n"
  }
}

/// Spells terms in SMT-LIB.
private struct Script {
  private let circuit: Circuit
  private var symbols: [Int: String] = [:]

  init(_ system: TransitionSystem) {
    circuit = system.circuit
    // The number keeps symbols apart, from each other and from reserved words.
    for (index, input) in system.inputs.enumerated() {
      let name: [UInt8] = circuit.name(of: input).utf8.map {
        let character: Character = Character(Unicode.Scalar($0))
        return character.isASCII && (character.isLetter || character.isNumber || character == ".")
          ? $0 : UInt8(ascii: "_")
      }
      symbols[input.literal.node] = "v\(index)_" + String(decoding: name, as: UTF8.self)
    }
  }

  func text(_ term: Term) -> String {
    if let value: Bool = term.constant { return String(value) }
    let symbol: String = symbols[term.literal.node] ?? "g\(term.literal.node)"
    return term.literal.isNegated ? "(not \(symbol))" : symbol
  }

  func gates(of terms: [Term]) -> [(name: String, body: String)] {
    circuit.cone(of: terms).filter { circuit.nodes[$0].isGate }.map {
      let gate: Circuit.Node = circuit.nodes[$0]
      return ("g\($0)", "(and \(text(circuit.term(gate.left))) \(text(circuit.term(gate.right))))")
    }
  }

  func invariant(in state: [Term]) -> String {
    state.isEmpty ? "invariant" : "(invariant \(state.map(text).joined(separator: " ")))"
  }

  static func obligation(_ claim: String, refuting facts: [String]) -> [String] {
    ["", "; " + claim, "(push 1)"] + facts.map { "(assert \($0))" } + ["(check-sat)", "(pop 1)"]
  }

  /// Text that cannot end the comment that it stands in.
  static func printable(_ text: String) -> String {
    text.unicodeScalars.map {
      $0.isASCII && $0 >= " " && $0 <= "~" ? String($0) : $0.escaped(asASCII: true)
    }.joined()
  }
}
