import KeyproofDocuments
import KeyproofLanguage
import KeyproofQuestions
import TestSupport

let examplePath = repository["Tests/QuestionsTests/keyproof.yaml"]

func examplePolicy() throws -> Policy { try Policy.load(path: examplePath) }

/// The formal wording; nil if the question is refused.
func understood(_ text: String, about policy: Policy) -> String? {
  try? Question(text, about: policy).understood
}

func ask(_ question: String, policy: String = examplePath) -> CommandRun {
  CommandRun("query", "--policy", policy, "--format", "json", "--", question)
}
