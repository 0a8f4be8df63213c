import KeyproofLanguage
import TestSupport
import Testing

struct ManualTests {
  @Test(arguments: [
    ("scenarios", Step.Kind.allCases.flatMap(\.definition.verbs)),
    (
      "policy",
      Promise.Kind.allCases.map(\.key) + ItemKind.allCases.map(\.name)
        + Adversary.allCases.map(\.name)
    ),
  ])
  func aPageNamesEveryWordOfTheLanguage(page: String, words: [String]) throws {
    let text = try repository.read("docs/\(page).md")
    #expect(words.filter { !text.contains("`\($0)") } == [])
  }
}
