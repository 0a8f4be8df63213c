import KeyproofProver
import TestSupport
import Testing

struct TermTests {
  let circuit = Circuit()
  let inputs: [Term]
  /// Random terms, each beside a truth table computed without the circuit.
  var pool: [(term: Term, table: UInt64)] = [(Term(false), 0), (Term(true), .max)]

  init() {
    inputs = (0..<6).map { [circuit] in circuit.variable("x\($0)") }
    for (index, input) in inputs.enumerated() {
      var table: UInt64 = 0
      for row in 0..<64 where bits(row, 6)[index] { table |= 1 << row }
      pool.append((input, table))
    }
    var random = SeededRandom(seed: 1)
    for _ in 0..<400 {
      let near = Array(pool.prefix(8) + pool.suffix(6))
      let (a, p) = random.pick(near)
      let (b, q) = random.pick(near)
      let (c, r) = random.pick(near)
      switch random.below(9) {
      case 0: pool.append((!a, ~p))
      case 1: pool.append((a && b, p & q))
      case 2: pool.append((a || b, p | q))
      case 3: pool.append((a.implies(b), ~p | q))
      case 4: pool.append((a.iff(b), ~(p ^ q)))
      case 5: pool.append((.select(a, b, c), (p & q) | (~p & r)))
      case 6: pool.append((.all([a, b, c]), p & q & r))
      case 7: pool.append((.any([a, b, c]), p | q | r))
      default: pool.append((.exactlyOne([a, b, c]), (p ^ q ^ r) & ~(p & q & r)))
      }
    }
  }

  @Test func operatorsMatchTruthTables() {
    for (term, table) in pool { #expect(truthTable(term, inputs) == table) }
  }

  @Test func everyShortcutOfSelectKeepsTheMeaning() {
    let both = (pool[2].term && pool[3].term, pool[2].table & pool[3].table)
    let plain = [pool[0], pool[2], pool[3], both]
    let operands = plain + plain.map { (!$0.0, ~$0.1) }
    for (a, p) in operands {
      for (b, q) in operands {
        for (c, r) in operands {
          let table = truthTable(.select(a, b, c), Array(inputs.prefix(2)))
          #expect(table == ((p & q) | (~p & r)) & 15)
        }
      }
    }
  }

  @Test func equalGatesAreShared() {
    let (a, b) = (inputs[0], inputs[1])
    #expect((a && b) == (b && a))
    #expect((a && a) == a)
    #expect((a && !a).constant == false)
    #expect(Term.select(a, b, b) == b)
    #expect(circuit.name(of: b) == "x1")
  }

  @Test func substitutionIsSimultaneous() {
    let (a, b) = (inputs[0], inputs[1])
    let swapped = circuit.substitute(pool.map(\.term), with: [a: b, b: a])
    for (term, original) in zip(swapped, pool) {
      #expect(truthTable(term, [b, a] + inputs.dropFirst(2)) == original.table)
    }
  }

  @Test func deepTermsNeedNoStack() {
    var term = inputs[0]
    for index in 0..<30_000 { term = term.iff(inputs[1 + index % 2]) }
    let values: [Term: Term] = [inputs[0]: true, inputs[1]: false, inputs[2]: true]
    #expect(circuit.substitute([term], with: values) == [Term(true)])
  }

  @Test func knownOutputsHoldForEveryCompletion() throws {
    var program = CompiledTerms(pool.map(\.term), inputs: inputs)
    var random = SeededRandom(seed: 2)
    for _ in 0..<30 {
      let partial: [Bool?] = (0..<6).map { _ in random.pick([nil, true, false]) }
      var rows: UInt64 = 0
      for row in 0..<64 where zip(partial, bits(row, 6)).allSatisfy({ $0 == nil || $0 == $1 }) {
        rows |= 1 << row
      }
      program.evaluate(partial)
      for (index, entry) in pool.enumerated() {
        if let value = program.output(index) {
          #expect(entry.table & rows == (value ? rows : 0))
          #expect(program.undecidedInput(of: index) == nil)
        } else {
          #expect(partial[try #require(program.undecidedInput(of: index))] == nil)
        }
      }
    }
  }

  @Test func aBatchGivesWhatEachAssignmentDoesAlone() {
    var programs = pool.map { CompiledTerms([$0.term], inputs: inputs) }
    var evaluator = BatchEvaluator(for: programs)
    var random = SeededRandom(seed: 3)
    let partials: [[Bool?]] = (0..<64).map { row in
      bits(row, 3) + (3..<6).map { _ in random.pick([nil, true, false]) }
    }
    var rows = (0..<64).map { UInt64($0) }
    rows.withUnsafeMutableBufferPointer { evaluator.set(0..<3, from: $0) }
    evaluator.forget(3..<6)
    for (row, partial) in partials.enumerated() {
      for input in 3..<6 {
        if let value = partial[input] { evaluator.set(input, to: value, in: row) }
      }
    }
    for index in programs.indices {
      let (holds, fails) = evaluator.evaluate(programs[index])
      for (row, partial) in partials.enumerated() {
        programs[index].evaluate(partial)
        let alone = programs[index].output(0)
        #expect((holds >> row & 1 == 1, fails >> row & 1 == 1) == (alone == true, alone == false))
        guard alone == nil else { continue }
        let undecided = evaluator.undecidedInput(of: programs[index], in: row)
        #expect(undecided == programs[index].undecidedInput(of: 0))
      }
    }
  }

  @Test func numbersMatchIntegers() {
    let variables = Array(inputs.prefix(3))
    let number = Number(bits: variables)
    for value in 0..<8 {
      let values = Dictionary(uniqueKeysWithValues: zip(variables, Number(value, width: 3).bits))
      func fold(_ terms: [Term]) -> [Term] { circuit.substitute(terms, with: values) }
      for other in [-1, 0, 1, 2, 3, 5, 7, 8, 20, Int.max] {
        #expect(fold([number.equals(other)]) == [Term(value == other)])
        #expect(fold([number.isAtLeast(other)]) == [Term(value >= other)])
        for cap in [0, 3, 5, 7, 12] where other >= 0 {
          let sum = Number(bits: fold(number.adding(other, cappedAt: cap).bits))
          #expect(sum.constant == min(value + min(other, 100), cap))
        }
      }
    }
  }
}
