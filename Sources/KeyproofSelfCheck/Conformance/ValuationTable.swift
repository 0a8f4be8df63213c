import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// Numbers valuations, and works out each once for all the households with the same relations.
final class ValuationTable {
  /// The words in a valuation, which has a bit for each fact.
  let width: Int

  private let factCount: Int
  private let abstraction: Abstraction
  private let packer: StatePacker
  private var table: StateTable = StateTable()
  private var words: [UInt64] = []

  init(rules: Specification, scope: Scope) {
    factCount = rules.facts.count
    abstraction = Abstraction(rules)
    width = (factCount + 63) / 64
    packer = StatePacker(
      catalog: rules.catalog, scope: scope,
      detail: StatePacker.Detail(origins: true, secrets: true, order: true))
  }

  func number(of household: Household) -> Int {
    let number: Int = table.number { packer.pack(household, watched: 0, into: &$0) }
    if number * width == words.count { append(abstraction.valuation(of: household)) }
    return number
  }

  @inline(__always)
  func word(_ index: Int, of number: Int) -> UInt64 { words[number &* width &+ index] }

  func valuation(of household: Household) -> [Bool] {
    let number: Int = number(of: household)
    return (0..<factCount).map { word($0 / 64, of: number) >> ($0 % 64) & 1 == 1 }
  }

  private func append(_ valuation: [Bool]) {
    for start: Int in stride(from: 0, to: factCount, by: 64) {
      var word: UInt64 = 0
      for fact: Int in start..<min(start + 64, factCount) {
        word |= (valuation[fact] ? 1 : 0) &<< UInt64(truncatingIfNeeded: fact &- start)
      }
      words.append(word)
    }
  }
}
