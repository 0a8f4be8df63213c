/// A question for `query`, about one item.
package struct Query: Hashable, Sendable {
  package enum Access: CaseIterable, Hashable, Sendable {
    case read
    case write
    case delete

    /// To follow "can be".
    package var participle: String {
      switch self {
      case .read: "read"
      case .write: "written"
      case .delete: "deleted"
      }
    }
  }

  /// What a call has to do without.
  package enum Restriction: String, CaseIterable, Hashable, Sendable {
    case prompt = "a prompt"
    case biometry = "biometry"
    case passcode = "the passcode"

    /// Not just "without biometry", which may also mean that none is enrolled.
    package var clause: String { "without \(self == .prompt ? "" : "giving ")\(rawValue)" }
  }

  package enum Moment: Hashable, Sendable {
    case when(Condition)
    case after([ScriptedStep])
  }

  /// A call that the app, or one of its targets, makes on the item.
  package struct Attempt: Hashable, Sendable {
    package var access: Access
    package var target: String?
    package var restriction: Restriction?
    package var moment: Moment

    package init(
      _ access: Access, by target: String? = nil, without restriction: Restriction? = nil,
      _ moment: Moment
    ) {
      (self.access, self.target, self.restriction) = (access, target, restriction)
      self.moment = moment
    }
  }

  package enum Form: Hashable, Sendable {
    case attempt(Attempt)
    /// Whether any of these can read it.
    case by([Adversary])
    case who
    case survives([ScriptedStep])
    case keeps([ScriptedStep])
    case inBackup(BackupKind)
    case inCloud
  }

  package var item: ItemIndex
  package var form: Form
  /// It asks the opposite, so `yes` and `no` change places. Never with `who`. The opposite of a call
  /// that does without something is one that succeeds only with it.
  package var isNegated: Bool

  package init(item: ItemIndex, form: Form, isNegated: Bool = false) {
    (self.item, self.form, self.isNegated) = (item, form, isNegated)
  }

  /// The target that makes its call.
  package var target: String? {
    if case .attempt(let attempt) = form { attempt.target } else { nil }
  }

  /// The steps that it puts into a claim. A plain read after steps just runs them.
  package var claimedSteps: [ScriptedStep] {
    switch form {
    case .survives(let steps), .keeps(let steps): return steps
    case .attempt(let attempt):
      guard case .after(let steps) = attempt.moment, attempt != Attempt(.read, attempt.moment)
      else { return [] }
      return steps
    case .by, .who, .inBackup, .inCloud: return []
    }
  }
}

/// How one target stands to one item, whether or not the policy says that it uses it.
package struct TargetReach: Sendable {
  package enum Entry: Sendable {
    /// With what that takes for granted, if anything.
    case open(String?)
    case shut(String)
    case unknown(String)
  }

  /// The item that the target's calls get to: the declared one, or its own copy of a default.
  package var item: ItemIndex
  package var runs: Condition
  package var mayPrompt: Bool
  package var entry: Entry

  package init(item: ItemIndex, runs: Condition, mayPrompt: Bool, entry: Entry) {
    (self.item, self.runs, self.mayPrompt, self.entry) = (item, runs, mayPrompt, entry)
  }
}
