import KeyproofDocuments
import KeyproofLanguage
import KeyproofQuestions
import TestSupport
import Testing

struct WordingTests {
  private let policy: Policy

  init() throws { policy = try examplePolicy() }

  /// Each line has a question, a tab, and its formal wording or a dash if it must be refused.
  private func corpus() throws -> [(question: String, meant: String?)] {
    try repository.read("Tests/QuestionsTests/questions.tsv").split(separator: "\n")
      .filter { !$0.hasPrefix("#") }
      .map { $0.split(separator: "\t").map(String.init) }
      .map { ($0[0], $0[1] == "-" ? nil : $0[1]) }
  }

  /// What is understood reads back as the same, and so does each question that a refusal offers.
  private func expectWordingReadsBack(_ text: String) {
    do {
      let question = try Question(text, about: policy)
      let again = try? Question(question.understood, about: policy)
      #expect(again?.readings == question.readings, "\(text)")
    } catch {
      #expect(!error.suggestions.isEmpty, "\(text)")
      for offered in error.suggestions { #expect(understood(offered, about: policy) == offered) }
    }
  }

  @Test func everyQuestionOfTheCorpusIsReadAsMeant() throws {
    let all = try corpus()
    #expect(all.count > 400)
    for (question, meant) in all {
      #expect(understood(question, about: policy) == meant, "\(question)")
      expectWordingReadsBack(question)
    }
  }

  @Test func shuffledQuestionsAreRefusedOrReadBack() throws {
    var random = SeededRandom(seed: 16)
    let all = try corpus().map { $0.question.split(separator: " ") }
    for _ in 0..<400 {
      var words = random.pick(all)
      for _ in 0...random.below(3) {
        words.insert(random.pick(random.pick(all)), at: random.below(words.count + 1))
        words.swapAt(random.below(words.count), random.below(words.count))
      }
      expectWordingReadsBack(words.joined(separator: " "))
    }
  }

  @Test func anUnknownWordIsNeverDropped() throws {
    for (question, meant) in try corpus().prefix(120) where meant != nil {
      var words = question.split(separator: " ")
      words.insert("zebra", at: words.count / 2)
      #expect(understood(words.joined(separator: " "), about: policy) == nil, "\(words)")
    }
  }

  @Test func aRefusalNamesTheWordsAndTheNearestQuestion() {
    let run = ask("can Token be read when lockd")
    #expect(run.code == .badInput && run.output.isEmpty)
    #expect(run.errors.contains("column 5") && run.errors.contains("'Token', 'lockd'"))
    #expect(run.errors.contains("\n  can token be read when locked\n"))
  }

  @Test func aLongQuestionIsRefusedWithTheLimit() {
    let run = ask("is token readable" + String(repeating: " when locked", count: 5_000))
    #expect(run.code == .badInput && run.errors.contains("at most 60 words"))
  }

  @Test(
    arguments: [
      ("can key be read by a user when locked", "can key be read when locked"),
      ("does passcode survive removing the passcode", "does passcode survive remove-passcode"),
      ("does backup survive a restart", "does backup survive reboot"),
      ("does my token survive a restart", "does \"my token\" survive reboot"),
      ("who can get at a;b", "who can read \"a;b\""),
      (
        "is a;b in a computer backup",
        "is \"a;b\" in an encrypted backup; is \"a;b\" in an unencrypted backup"
      ),
      ("can passcode and key be read", nil), ("can user-key be read when locked", nil),
    ] as [(String, String?)])
  func aNameMayBeAnOrdinaryWord(question: String, meant: String?) throws {
    let policy = try Policy.parse(
      "items: {key: , passcode: , backup: , my token: , 'a;b': }", file: "keyproof.yaml")
    #expect(understood(question, about: policy) == meant)
    if let meant { #expect(understood(meant, about: policy) == meant) }
  }
}
