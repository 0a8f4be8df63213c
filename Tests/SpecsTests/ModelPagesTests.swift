import KeyproofRules
import TestSupport
import Testing

/// Keeps the pages about the model in step with the model.
struct ModelPagesTests {
  private let rules = Rulebook.entries.map(\.rule).sorted { $0.id < $1.id }

  private func facts() throws -> [[String]] {
    try tableRows(of: "docs/internals/facts.md").filter { $0[0].first?.isNumber == true }
  }

  @Test func everyFactIsListedOnceWithItsRulesOrAReason() throws {
    let counts = [1: 15, 2: 12, 3: 22, 4: 12, 5: 23, 6: 11, 9: 14, 10: 14, 11: 15, 12: 10]
    let numbers = counts.sorted { $0.key < $1.key }.flatMap { section, count in
      (1...count).map { "\(section).\($0)" }
    }
    #expect(try facts().map { $0[0] } == numbers)
    for fact in try facts() {
      try #require(fact.count == 5, "\(fact[0])")
      #expect(fact[3].codeSpans.isEmpty == (fact[3] == "None"), "\(fact[0])")
      #expect(fact[3] != "None" || fact[4] != "-", "\(fact[0]) has neither a rule nor a reason")
    }
  }

  @Test func factsAndRulesNameEachOther() throws {
    let cited = Set(try facts().flatMap { $0[3].codeSpans })
    #expect(
      cited.subtracting(rules.map(\.id)) == [], "docs/internals/facts.md cites rules that are gone")
    let aboutThePlatform = rules.filter { $0.source != "keyproof's definition" }
    #expect(
      Set(aboutThePlatform.map(\.id)).subtracting(cited) == [],
      "add these to docs/internals/facts.md")
  }
}
