import KeyproofArguments
import KeyproofLanguage
import SwiftSyntax

/// Why evaluation stopped.
enum Halt: Error {
  /// The code throws, traps or returns before it gets here.
  case unreachable
  /// A condition on the way to the call is known to be false.
  case ruledOut
  /// The chosen caller runs another override.
  case otherCallee
  /// It would take a choice that the current goal does not allow.
  case undecided
  case exhausted
}

/// One way through the program to a Keychain call. Evaluation is ordinary and sequential; where
/// several things are possible it asks `choose`, and `explore` runs it again for each answer.
final class Path {
  /// What is being worked out. Only the settings are worth a fork at every branch.
  enum Goal { case settings, names, conditions }

  enum Fork {
    /// Each alternative can happen.
    case branch, caller, enumCase
    /// One alternative is right, and the scanner cannot tell which.
    case doubt
  }

  struct Decision {
    var index: Int
    var count: Int
    var isDoubtful: Bool
  }

  struct Key: Hashable {
    var scope: Int
    var node: SyntaxIdentifier?
    var detail: String = ""
  }

  /// A name that has more is taken to be unknown, so that it does not use up its site's paths.
  private static let mostSpellings: Int = 40
  private static let mostFiles: Int = 6

  let program: SourceProgram
  let releases: ClosedRange<Release>
  /// How many callers are followed for the sake of a name, or of `self`.
  let reach: Int
  var goal: Goal = .settings
  /// Gives some expressions a value, to ask what the code does if the system answers so.
  var supposition: ((ExprSyntax, Frame) throws -> Value?)?
  /// The values that unknowns have been found equal to.
  var identities: [String: String] = [:]
  var values: [Key: Value] = [:]
  private(set) var decisions: [Decision] = []
  /// Names that a condition on the way tests, in a manner that could not be followed.
  var doubtedNames: [String] = []
  /// How many combinations of cases the name that is being worked out has so far.
  var spellings: Int = 1
  var isNameTooVaried: Bool = false
  private(set) var refusedDoubts: Int = 0
  private(set) var steps: Int = 0
  private let script: [Int]
  private var answers: [Key: Int] = [:]
  private var frames: [Key: Frame] = [:]
  private var stepLimit: Int = 20_000
  /// How many calls of `attempt` are under way, and the files that they have been in.
  private var attempts: Int = 0
  private var visitedFiles: Set<SyntaxIdentifier> = []

  private init(program: SourceProgram, releases: ClosedRange<Release>, reach: Int, script: [Int]) {
    self.program = program
    self.releases = releases
    self.reach = reach
    self.script = script
  }

  /// The outcome of every path that `body` can complete; nil if there are too many.
  static func explore<Outcome>(
    _ program: SourceProgram, releases: ClosedRange<Release>, reach: Int, steps: Int,
    _ body: (Path) throws -> Outcome
  ) -> [(decisions: [Decision], outcome: Outcome)]? {
    var results: [(decisions: [Decision], outcome: Outcome)] = []
    var script: [Int] = []
    var budget: Int = steps
    while budget > 0 {
      let path: Path = Path(program: program, releases: releases, reach: reach, script: script)
      defer { path.release() }
      do {
        let outcome: Outcome = try body(path)
        results.append((path.decisions, outcome))
      } catch Halt.exhausted {
        return nil
      } catch {}
      budget -= path.steps + 20
      guard let open: Int = path.decisions.lastIndex(where: { $0.index + 1 < $0.count }) else {
        return results
      }
      script = path.decisions[..<open].map(\.index) + [path.decisions[open].index + 1]
    }
    return nil
  }

  /// Thunks refer to their path and frame, which refer to them.
  private func release() {
    for frame in frames.values {
      (frame.receiver, frame.caller, frame.inputs, frame.invokers) = (nil, nil, nil, [:])
    }
    (frames, values, supposition) = ([:], [:], nil)
  }

  /// One of `options`; the same one whenever this path asks about `key`.
  func choose<Option>(_ options: [Option], _ fork: Fork, about key: Key) throws -> Option {
    guard let only: Option = options.first else { throw Halt.unreachable }
    if options.count == 1 { return only }
    if let index: Int = answers[key], index < options.count { return options[index] }
    switch (goal, fork) {
    case (.settings, _), (_, .caller): break
    case (.names, .enumCase):
      let isFirst: Bool = spellings == 1
      spellings = min(spellings * options.count, 1 << 20)
      guard isFirst || spellings <= Self.mostSpellings else {
        isNameTooVaried = true
        throw Halt.undecided
      }
    default:
      if fork == .doubt { refusedDoubts += 1 }
      throw Halt.undecided
    }
    let index: Int = decisions.count < script.count ? script[decisions.count] : 0
    decisions.append(Decision(index: index, count: options.count, isDoubtful: fork == .doubt))
    answers[key] = index
    return options[index]
  }

  func step() throws {
    steps += 1
    if steps > stepLimit { throw Halt.exhausted }
  }

  /// A name or a condition that leads through many files is a run-time value, and following it
  /// would parse much of the app.
  func visit(_ node: some SyntaxProtocol) throws {
    guard attempts > 0, visitedFiles.insert(node.root.id).inserted else { return }
    guard visitedFiles.count > Self.mostFiles else { return }
    visitedFiles.remove(node.root.id)
    throw Halt.undecided
  }

  /// Nil if `body` needs a fork that the goal does not allow, or too much work.
  func attempt<Result>(_ body: () throws -> Result) throws -> Result? {
    guard goal != .settings else { return try body() }
    let outerLimit: Int = stepLimit
    stepLimit = min(outerLimit, steps + (goal == .names ? 2_000 : 300))
    let outerFiles: Set<SyntaxIdentifier> = visitedFiles
    attempts += 1
    defer { (stepLimit, visitedFiles, attempts) = (outerLimit, outerFiles, attempts - 1) }
    do {
      return try body()
    } catch Halt.undecided, Halt.exhausted {
      return nil
    } catch Halt.unreachable where goal == .conditions {
      return nil
    }
  }

  /// The frame for `key`, made on first use.
  func frame(_ key: Key, running routine: Declaration?, depth: Int, trail: [SyntaxIdentifier])
    -> Frame
  {
    if let known: Frame = frames[key] { return known }
    let made: Frame = Frame(id: frames.count + 1, routine: routine, depth: depth, trail: trail)
    frames[key] = made
    return made
  }

  /// A frame for the code around `node`, with no caller yet.
  func frame(around node: Syntax, reachedFrom inner: Frame?) -> Frame {
    let made: Frame = frame(
      Key(scope: inner?.id ?? 0, node: node.id, detail: "around"),
      running: program.routine(around: node), depth: inner.map { $0.depth + 1 } ?? 0,
      trail: (inner?.trail ?? []) + [node.id])
    made.accessor = Accessor(around: node, in: made.routine)
    return made
  }

  /// A run-time value. Code that is spelled the same, and has the same inputs, is taken to give
  /// the same value, so that two tests of one setting agree.
  func unknown(_ node: some SyntaxProtocol, in frame: Frame) -> Value {
    let spelling: (text: String, isGlobal: Bool) = program.spelling(of: Syntax(node))
    if spelling.isGlobal { return .unknown(spelling.text) }
    let scope: String =
      frame.routine.flatMap { $0.parameters.isEmpty ? $0.title : nil } ?? "\(frame.id)"
    return .unknown("\(scope):\(spelling.text)")
  }
}
