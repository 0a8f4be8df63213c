import SwiftSyntax

/// What an expression is on one path. Parts are worked out only when something needs them.
enum Value {
  /// Decided at run time. Values with the same key are the same value.
  case unknown(String)
  /// Fixed by the source, perhaps, but in a way that the scanner does not follow.
  case opaque
  case null
  case bool(Bool)
  case number(Int)
  /// May hold `Value.hole` for the parts that are not known.
  case text(String)
  /// One of Security's `kSec` constants.
  case constant(String)
  /// An array, or a set of options.
  case list([Thunk])
  case dictionary(KnownDictionary)
  case tuple([(label: String?, value: Thunk)])
  /// An enum case. The type is nil for `.name` of a type that the source does not declare.
  case option(String, type: String?, payload: [Thunk])
  case object(Instance)
  case type(String)
  case accessControl(accessible: Thunk, flags: Thunk)
  case store(LibraryStore)

  static let hole: Character = "\u{0}"

  var isKnown: Bool {
    switch self {
    case .unknown, .opaque: false
    default: true
    }
  }

  var isNull: Bool { if case .null = self { true } else { false } }

  /// The text, with a hole for anything that is not known.
  var pattern: String {
    switch self {
    case .text(let text): text
    case .number(let number): String(number)
    case .bool(let truth): String(truth)
    case .type(let name): simpleName(name)
    case .option(let name, .some, let payload) where payload.isEmpty: name
    default: String(Self.hole)
    }
  }

  /// What tells this value from others of its type; nil if it cannot be compared.
  var identity: String? {
    switch self {
    case .null: "nil"
    case .bool, .number: pattern
    case .text(let text):
      text.contains(Self.hole) ? nil : KnownDictionary.rawKeys[text] ?? "\"" + text
    case .constant(let name): name
    case .option(let name, _, let payload) where payload.isEmpty: "." + name
    default: nil
    }
  }
}

/// A dictionary whose keys are all known. A null value is an absent key.
struct KnownDictionary {
  var entries: [String: Thunk] = [:]
  /// An `NSMutableDictionary`, which whoever is handed it can change.
  var isShared: Bool = false

  /// The strings that the `kSec` keys stand for.
  static let rawKeys: [String: String] = [
    "pdmn": "kSecAttrAccessible", "accc": "kSecAttrAccessControl", "class": "kSecClass",
    "sync": "kSecAttrSynchronizable", "svce": "kSecAttrService", "acct": "kSecAttrAccount",
    "agrp": "kSecAttrAccessGroup", "tkid": "kSecAttrTokenID",
  ]

  func value(_ key: String) throws -> Value { try entries[key]?.value ?? .null }
}

/// A value of one of the app's own classes or structs.
struct Instance {
  var id: Int
  var type: String
  /// The call that made it, if that is known.
  var construction: Link?
  /// The initialiser that ran; nil for one that the compiler writes.
  var initializer: Frame?
  /// Properties assigned since, through a local variable.
  var assigned: [String: Thunk] = [:]
}

/// A value that is computed at most once, and only if it is needed.
final class Thunk {
  private var cached: Value?
  private let compute: () throws -> Value

  init(_ compute: @escaping () throws -> Value) { self.compute = compute }

  convenience init(known value: Value) { self.init { value } }

  var value: Value {
    get throws {
      if let cached: Value = cached { return cached }
      let computed: Value = try compute()
      cached = computed
      return computed
    }
  }
}

/// A call, and the frame in which it is made.
struct Link {
  var call: Call
  var frame: Frame
}

/// One execution of a function or of a property's code. Evaluation starts in the middle of a
/// program, so a frame's caller is chosen only when a parameter or `self` is needed.
final class Frame {
  let id: Int
  let routine: Declaration?
  /// How many callers lie between this frame and the Keychain call.
  let depth: Int
  /// The calls that led here, so that recursion ends.
  let trail: [SyntaxIdentifier]
  var accessor: Accessor?
  var caller: Link?
  var receiver: Thunk?
  /// The call that runs each kept closure in the routine, once one has been chosen.
  var invokers: [SyntaxIdentifier: Link] = [:]
  /// For one turn of a loop, or one run of a closure, in the routine of another frame.
  var inner: (scope: Syntax, outer: Frame)?
  /// The arguments, where no call in the source spells them.
  var inputs: [Thunk]?
  /// Another function might be the one that `caller` runs.
  var isMisattributable: Bool = false

  init(id: Int, routine: Declaration?, depth: Int, trail: [SyntaxIdentifier]) {
    self.id = id
    self.routine = routine
    self.depth = depth
    self.trail = trail
  }
}
