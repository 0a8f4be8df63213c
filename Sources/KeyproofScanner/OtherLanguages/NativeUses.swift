/// The lines of an Objective-C or C file that use the Keychain.
struct NativeUses {
  private static let functions: Set<String> = Set(
    Site.storingFunctions + [
      "SecItemCopyMatching", "SecItemDelete", "SecAccessControlCreateWithFlags",
      "SecAddSharedWebCredential",
    ])
  /// The last words of classes that only show or describe what is in the Keychain.
  private static let bystanders: [String] = [
    "view", "controller", "cell", "error", "exception", "delegate",
  ]
  /// A file that has none of these has no use.
  static let clues: [String] =
    Array(functions) + ["eychain", "eyChain"] + AnyLibrary.typeNames + Survey.otherLibraries

  private let tokens: [ForeignToken]
  private let isHeader: Bool

  init(_ file: SourceFile) {
    tokens = ForeignLexer.tokens(of: file.text, in: .objectiveC)
    isHeader = file.path.lowercased().hasSuffix(".h")
  }

  var implementedClasses: [String] {
    // A category adds to a class from elsewhere.
    tokens.indices.filter {
      tokens.code(at: $0) == "implementation" && tokens.code(at: $0 + 2) != "("
    }
    .map { tokens.code(at: $0 + 1) }
  }

  /// The calls of Security, and the messages to a wrapper's class. With neither, the first variable
  /// of such a class. `isOwn` says that the uses inside a class are listed where they are.
  func lines(isOwn: (String) -> Bool) -> [Int] {
    var calls: [Int] = []
    var variables: [Int] = []
    for (index, token) in tokens.enumerated() where token.kind == .word {
      if Self.functions.contains(token.text) { calls.append(token.line) }
      guard Self.namesWrapper(token.text), !isOwn(token.text) else { continue }
      let isReceiver: Bool = tokens.code(at: index - 1) == "[" && tokens.isWord(at: index + 1)
      // `Name.h` is the end of an import.
      let hasMember: Bool = tokens.code(at: index + 1) == "." && tokens.code(at: index + 2) != "h"
      if isReceiver || hasMember { calls.append(token.line) }
      if tokens.code(at: index + 1) == "*", !isHeader { variables.append(token.line) }
    }
    return calls.isEmpty ? Array(variables.prefix(1)) : calls
  }

  /// A modelled library has a prefix in Objective-C, as in VALValet.
  private static func namesWrapper(_ name: String) -> Bool {
    guard name.first?.isUppercase == true else { return false }
    return Survey.otherLibraries.contains(name)
      || AnyLibrary.typeNames.contains(where: name.hasSuffix)
      || name.lowercased().contains("keychain") && !bystanders.contains(words(of: name).last ?? "")
  }
}
