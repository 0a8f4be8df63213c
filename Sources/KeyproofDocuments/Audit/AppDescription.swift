/// What the scanner hands to `audit`: the policy that an app's code implies, and where in the code
/// each promise comes from. It holds no verdict.
package struct AppDescription: Codable, Sendable {
  /// A line of the app, with what is there.
  package struct Place: Codable, Hashable, Sendable {
    package var file: String
    package var line: Int
    /// The function that it is in. Unlike the line, this outlasts most edits.
    package var context: String

    package init(file: String, line: Int, context: String) {
      (self.file, self.line, self.context) = (file, line, context)
    }
  }

  /// A promise that the code relies on. If the verifier refutes it, it is a finding.
  package struct Reliance: Codable, Sendable {
    package var rule: AuditRule
    package var item: String
    /// The ids of its results in the policy; the first that is violated gives the trace. Empty for
    /// a dictionary that iOS refuses and that no policy can spell.
    package var promises: [String]
    package var place: Place
    /// The calls from the entry point to the harm.
    package var path: [Place]
    package var message: String
    /// What to change in the code, other than the item's settings: `audit` works those out.
    package var fix: String?
    /// Why the code may not take this path. It lowers the level by one.
    package var doubt: String?
    /// It has several doubts, which make it a note.
    package var isRemote: Bool = false
    /// The kind of entry point, for a rule that needs one.
    package var entry: String?

    package init(
      rule: AuditRule, item: String, promises: [String], place: Place, path: [Place],
      message: String, fix: String?, doubt: String? = nil
    ) {
      (self.rule, self.item, self.promises, self.place) = (rule, item, promises, place)
      (self.path, self.message, self.fix, self.doubt) = (path, message, fix, doubt)
    }
  }

  /// What the code does with one item of the policy.
  package struct ItemUse: Codable, Sendable {
    package var name: String
    package var writes: [Place]
    package var reads: [Place]
    package var deletes: [Place]
    /// The code that gives a write its names, where that is not the write itself.
    package var namer: Place?
    /// False where the policy leaves that name out because it is wholly unknown. Otherwise a
    /// comparison with a base would take the item's own name, or no service, for what is stored.
    package var knowsAccount: Bool = true
    package var knowsService: Bool = true
    /// False where the code gives no account at all, and the policy has the item's name for one.
    package var namesAccount: Bool = true
    /// Its reads find the row whether or not it is synchronizable.
    package var readsAnySynchronizable: Bool = false
    /// Its reads tell the library to find only a row that is as synchronizable as the item.
    package var readsOwnSynchronizable: Bool = false
    /// The code reads its secret with no service, and so finds the row in any.
    package var readsAnyService: Bool = false
    /// The code gives rows of an older class the item's own.
    package var migratesClass: Bool = false

    package init(name: String, writes: [Place], reads: [Place], deletes: [Place]) {
      (self.name, self.writes, self.reads, self.deletes) = (name, writes, reads, deletes)
    }
  }

  /// Keychain use that could not be followed.
  package struct Unresolved: Codable, Sendable {
    package var place: Place
    package var reason: String
    package var caller: Place?
    package var tie: String?

    package init(place: Place, reason: String, caller: Place?, tie: String?) {
      (self.place, self.reason, self.caller, self.tie) = (place, reason, caller, tie)
    }
  }

  /// A `// keyproof:accept RULE reason` comment.
  package struct Waiver: Codable, Sendable {
    /// As written, so it may name no rule.
    package var rule: String
    package var reason: String
    package var file: String
    package var line: Int
    /// The lines of code that it stands on or above.
    package var covers: ClosedRange<Int>

    package init(rule: String, reason: String, file: String, line: Int, covers: ClosedRange<Int>) {
      (self.rule, self.reason, self.file, self.line) = (rule, reason, file, line)
      self.covers = covers
    }
  }

  /// YAML, with no `accept`.
  package var policy: String = ""
  package var items: [ItemUse] = []
  /// The policy's items that repeat one of those in the group where one target puts it.
  package var copies: [String] = []
  /// Of several with one rule, item and place, only the first and surest that is violated is reported.
  package var reliances: [Reliance] = []
  package var unresolved: [Unresolved] = []
  package var waivers: [Waiver] = []
  package var warnings: [String] = []
  /// How many of the warnings are about a file that could not be read in full.
  package var unreadCount: Int = 0
  /// Every file that was read, by its absolute path.
  package var readFiles: [String] = []
  package var swiftFiles: Int = 0
  /// The calls of the Keychain, or of a library for it, that were followed.
  package var sites: Int = 0
  /// The places where the system starts code that reaches one of them.
  package var entryPoints: Int = 0

  package init() {}
}
