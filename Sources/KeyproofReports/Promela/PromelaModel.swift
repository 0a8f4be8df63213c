import KeyproofLanguage
import KeyproofProver

/// The text of one `.pml` file. With several machines, a run begins by choosing one.
struct PromelaModel {
  private let machineCount: Int
  private var bits: [String] = []
  private var marks: [String] = []
  private var sections: [String] = []
  /// The claims are numbered from 1, through all the machines.
  private var claimCount: Int = 0
  private var scratchCount: Int = 1

  init(_ machines: [Machine]) {
    machineCount = machines.count
    for (index, machine) in machines.enumerated() { add(machine, number: index + 1) }
  }

  var text: String {
    var seen: Set<String> = []
    var lines: [String] = bits.filter { seen.insert($0).inserted }.map { "bit \($0);" }
    lines += ["", "/* Not in the state: what has been reported, and scratch for one step. */"]
    lines.append("c_decl { static int scratch[\(scratchCount)]; }")
    lines += marks.map { "c_decl { static char \($0); }" }
    lines += ["", "active proctype household() {"]
    if machineCount > 1 {
      lines += ["  if"] + (1...machineCount).map { "  :: goto search\($0)" } + ["  fi;"]
    }
    return (lines + [sections.joined(separator: ";\n"), "}", ""]).joined(separator: "\n")
  }

  private mutating func add(_ machine: Machine, number: Int) {
    let live: [Machine.Variable] = machine.variables.filter { $0.term.constant == nil }
    var names: [Term: String] = Dictionary(uniqueKeysWithValues: live.map { ($0.term, $0.name) })
    let read: [Term: Int] = readCounts(
      in: machine.moves.flatMap { [$0.enabled] + $0.next }
        + machine.goals.flatMap { [$0.premise, $0.target] })
    let open: [Unknown] = Unknown.allCases.filter { read[machine.unknowns[$0.index]] != nil }
    for unknown: Unknown in open { names[machine.unknowns[unknown.index]] = unknown.identifier }

    var start: [String] = Self.choices(of: open)
    if machineCount == 1 {
      bits += live.map { $0.name + ($0.initial ? " = 1" : "") }
    } else {
      bits += live.map(\.name)
      start += live.filter(\.initial).map { "\($0.name) = 1" }
    }
    bits += open.map(\.identifier)

    var lines: [String] = machineCount > 1 ? ["search\(number):"] : []
    if machineCount > 1 || !start.isEmpty {
      lines.append("  atomic {\n    " + (["skip"] + start).joined(separator: ";\n    ") + "\n  };")
    }
    lines += ["end\(number):", "  do"]
    var statement: Statement = Statement(names: names)
    for goal: Machine.Goal in machine.goals { lines += monitors(of: goal, by: &statement) }
    for move: TransitionSystem.Move in machine.moves {
      let changes: [(name: String, value: Term)] = zip(machine.variables, move.next)
        .filter { $0.term != $1 }.map { ($0.name, $1) }
      lines.append("  /* \(move.name.commented) */")
      lines.append("  :: " + statement.move(when: move.enabled, set: changes))
    }
    scratchCount = max(scratchCount, statement.lastingScratch)
    sections.append((lines + ["  od"]).joined(separator: "\n"))
  }

  private mutating func monitors(of goal: Machine.Goal, by statement: inout Statement) -> [String] {
    claimCount += 1
    func report(_ kind: String, when condition: Term) -> String {
      let mark: String = "\(kind)_\(claimCount)"
      marks.append(mark)
      return "  :: " + statement.report(mark, when: condition)
    }
    let premise: String = report("premise", when: goal.premise)
    return goal.isPossibility
      ? ["#ifdef WITNESSES", premise, report("possible", when: goal.target), "#endif"]
      : ["#ifdef WITNESSES", premise, "#endif", report("broken", when: goal.target)]
  }

  /// Picks a release, which reaches some first milestones, and an answer to each assumption.
  private static func choices(of open: [Unknown]) -> [String] {
    let milestones: [Unknown] = open.filter { if case .release = $0 { true } else { false } }
    let releases: [String] = milestones.indices.map { last in
      milestones[...last].map { "\($0.identifier) = 1" }.joined(separator: "; ")
    }
    let options: [[String]] =
      (releases.isEmpty ? [] : [releases])
      + open.dropFirst(milestones.count).map { ["\($0.identifier) = 1"] }
    return options.map { "if :: skip :: " + $0.joined(separator: " :: ") + " fi" }
  }
}

extension Unknown {
  fileprivate var identifier: String {
    switch self {
    case .release(let milestone): "from ios \(milestone.release)".identifier
    case .assumption(let assumption): "assume \(assumption.name)".identifier
    }
  }
}

extension String {
  /// Text that neither ends the comment that it stands in, nor starts a line or a trigraph.
  var commented: String {
    var text: String = ""
    var previous: Unicode.Scalar = " "
    for scalar: Unicode.Scalar in unicodeScalars {
      if [("*", "/"), ("/", "*"), ("?", "?")].contains(where: { $0 == (previous, scalar) }) {
        text += " "
      }
      text += scalar >= " " && scalar <= "~" ? String(scalar) : scalar.escaped(asASCII: true)
      previous = scalar
    }
    return text
  }
}
