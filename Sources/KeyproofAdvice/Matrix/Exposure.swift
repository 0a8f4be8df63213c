import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// The worlds in which adversaries get items.
struct Exposure {
  private struct Question: Hashable {
    let shape: Problem
    let situation: String
  }

  private let sets: WorldSets = WorldSets()
  /// Nothing where a limit ended the search.
  private var worlds: [Question: Worlds] = [:]

  /// Each situation is an adversary's.
  init(of asked: [(subject: Subject, situation: Situation)], options: VerifierOptions) {
    var questions: Numbering<Question> = Numbering()
    var problems: [Problem] = []
    for (subject, situation) in asked
    where questions.number(of: Question(shape: subject.shape, situation: situation.id))
      == problems.count
    {
      problems.append(subject.problem(promising: situation.promises[0]))
    }
    let found: [[WorldConstraint]?] = ExplorerPlan(problems).breakingWorlds(options)
    for (question, alternatives) in zip(questions.values, found) {
      worlds[question] = alternatives.map(sets.worlds(agreeingWithAnyOf:))
    }
  }

  /// Whether the adversary gets the new item in some world where they did not get the old one. Nil
  /// if that is not known.
  func isWider(in situation: Situation, from old: Subject, to new: Subject) -> Bool? {
    guard let before: Worlds = worlds[Question(shape: old.shape, situation: situation.id)],
      let after: Worlds = worlds[Question(shape: new.shape, situation: situation.id)]
    else { return nil }
    return !sets.isSubset(after, of: before)
  }
}
