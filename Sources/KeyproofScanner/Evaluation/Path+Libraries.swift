import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// A type of a wrapper library through which an app stores items. The raw value is its name.
enum LibraryType: String, CaseIterable {
  case keychainAccess = "Keychain"
  case valet = "Valet"
  case enclaveValet = "SecureEnclaveValet"
  case singlePromptValet = "SinglePromptSecureEnclaveValet"
  case simpleKeychain = "SimpleKeychain"
  case keychainSwift = "KeychainSwift"

  var wrapper: Wrapper {
    switch self {
    case .keychainAccess: .keychainAccess
    case .valet, .enclaveValet, .singlePromptValet: .valet
    case .simpleKeychain: .simpleKeychain
    case .keychainSwift: .keychainSwift
    }
  }

  var module: String { self == .keychainSwift ? rawValue : wrapper.name }

  /// The methods that store an item.
  var writers: [String] {
    wrapper == .valet
      ? ["setString", "setObject"] : self == .keychainAccess ? ["set", "subscript"] : ["set"]
  }

  /// The methods that return a secret.
  var readers: [String] {
    switch wrapper {
    case .keychainAccess: ["get", "getString", "getData"]
    case .keychainSwift: ["get", "getData", "getBool"]
    default: ["string", "data", "object"]
    }
  }

  /// Whether the library's own ways of making a value have all the labels of this call.
  func hasLabels(of call: Call) -> Bool {
    let labels: [String?] =
      switch wrapper {
      case .keychainAccess:
        ["service", "accessGroup", "server", "protocolType", "authenticationType"]
      case .keychainSwift: ["keyPrefix"]
      case .valet: ["with", "withExplicitlySet", "identifier", "accessibility", "accessControl"]
      default:
        [
          "service", "accessGroup", "accessibility", "accessControlFlags", "context",
          "synchronizable", "attributes",
        ]
      }
    return call.arguments.allSatisfy { labels.contains($0.label) }
  }

  /// Whether a method returns another value of this type.
  func makesStore(_ method: String) -> Bool {
    wrapper == .valet
      ? method.lowercased().hasSuffix("valet")
      : self == .keychainAccess
        && [
          "accessibility", "synchronizable", "label", "comment", "attributes",
          "authenticationPrompt", "authenticationUI", "authenticationContext",
        ].contains(method)
  }
}

/// A configured value of a `LibraryType`.
struct LibraryStore {
  var type: LibraryType
  var isInternetPassword: Bool = false
  var service: Thunk?
  var group: Thunk?
  var accessible: Thunk?
  var flags: Thunk?
  var synchronizable: Thunk?
  var keyPrefix: Thunk?
  /// Dictionaries of the app's own, which the library adds to its queries.
  var extras: [Thunk] = []

  mutating func set(property: String, to value: Thunk) {
    if property == "synchronizable" { synchronizable = value }
    if property == "accessGroup" { group = value }
  }
}

extension SourceProgram {
  /// A type that the source declares itself, such as a copy of a library, is followed as source.
  func libraryType(named name: String) -> LibraryType? {
    guard let type: LibraryType = LibraryType(rawValue: simpleName(name)) else { return nil }
    let isPlain: Bool = name == type.rawValue && kind(of: name) == nil
    return (isPlain || name == "\(type.module).\(type.rawValue)")
      && isImported(type.module)
      ? type : nil
  }
}

extension Path {
  func store(_ type: LibraryType, madeBy call: Call, in frame: Frame) -> Value {
    guard type.hasLabels(of: call) else { return .opaque }
    let argument: (String) -> Thunk? = { label in
      call[label].map { self.later($0, in: frame, as: Self.libraryHints[label]) }
    }
    var store: LibraryStore = LibraryStore(
      type: type, isInternetPassword: call["server"] != nil,
      service: argument("service") ?? argument("server"), group: argument("accessGroup"),
      accessible: argument("accessibility"),
      flags: argument("accessControlFlags") ?? argument("accessControl"),
      synchronizable: argument("synchronizable"), keyPrefix: argument("keyPrefix"),
      extras: [argument("attributes")].compactMap { $0 })
    guard type.wrapper == .valet else { return .store(store) }
    guard type.makesStore(call.name),
      let identifier: Thunk = argument("with") ?? argument("withExplicitlySet")
    else { return .opaque }
    store.service = argument("identifier") ?? identifier
    store.group = call.name.lowercased().contains("shared") ? identifier : nil
    store.synchronizable = Thunk(known: .bool(call.name.hasPrefix("iCloud")))
    return .store(store)
  }

  /// An initialiser that the app adds to a library's type is followed if it only hands on.
  func construct(_ type: LibraryType, by call: Call, in frame: Frame) throws -> Value {
    let own: [Declaration] = [type.rawValue, "\(type.module).\(type.rawValue)"].flatMap {
      program.members("init", of: $0, fitting: call, isStatic: nil, seenFrom: call.node)
    }.filter { !$0.node.encloses(call.node) }
    guard let initializer: Declaration = own.first else {
      return store(type, madeBy: call, in: frame)
    }
    guard own.count == 1, !type.hasLabels(of: call), let body: [Syntax] = initializer.body?.live,
      let next: Call = body.last.flatMap({ Call($0) }), next.delegates,
      body.dropLast().allSatisfy({ $0.kind == .variableDecl }),
      let callee: Frame = enter(initializer, of: nil, call: call, at: call.node, from: frame)
    else { return .opaque }
    return try construct(type, by: next, in: callee)
  }

  /// The types of arguments, so that an app's own extensions of them are found.
  static let libraryHints: [String: String] = [
    "accessibility": "Accessibility", "accessControlFlags": "SecAccessControlCreateFlags",
    "authenticationPolicy": "AuthenticationPolicy", "withAccess": "KeychainSwiftAccessOptions",
  ]

  /// The result of one of KeychainAccess's chained methods; nil for any other method.
  func store(_ old: LibraryStore, changedBy call: Call, in frame: Frame) -> Value? {
    guard old.type.makesStore(call.name), let first: ExprSyntax = call[0] else { return nil }
    let argument: Thunk = later(first, in: frame, as: Self.libraryHints[call.name])
    var store: LibraryStore = old
    store.set(property: call.name, to: argument)
    if call.name == "attributes" { store.extras.append(argument) }
    if call.name == "accessibility" {
      store.accessible = argument
      store.flags =
        call["authenticationPolicy"].map { later($0, in: frame, as: "AuthenticationPolicy") }
        ?? old.flags
    }
    return .store(store)
  }

  /// The dictionary that a library builds for a call, in Security's terms.
  func attributes(of store: LibraryStore, for call: Call, in frame: Frame) throws -> Value {
    var table: KnownDictionary = KnownDictionary()
    for extra in store.extras {
      guard case .dictionary(let own) = try extra.value,
        Set(own.entries.keys).isDisjoint(with: KnownDictionary.rawKeys.values)
      else { return .opaque }
    }
    let wrapper: Wrapper = store.type.wrapper
    let flags: Thunk? = try store.flags?.value.isNull == false ? store.flags : nil
    let written: Thunk? =
      call["withAccess"].map { later($0, in: frame, as: Self.libraryHints["withAccess"]) }
      ?? store.accessible
    let accessible: Thunk = Thunk {
      switch try written?.value ?? .null {
      case .null:
        wrapper.defaultAccessibility(hasFlags: flags != nil).map { .text($0.code) } ?? .opaque
      // An option that takes an argument belongs to a fork, which may add flags.
      case .option(let name, nil, let payload) where payload.isEmpty:
        (try? wrapper.accessibility(parsing: name)).map { .text($0.code) } ?? .opaque
      default: .opaque
      }
    }
    if let flags: Thunk = flags {
      table.entries["kSecAttrAccessControl"] = Thunk(
        known: .accessControl(accessible: accessible, flags: flags))
    } else {
      table.entries["kSecAttrAccessible"] = accessible
    }
    let key: Thunk =
      (call["key"] ?? call["forKey"] ?? call[0]).map { later($0, in: frame) }
      ?? Thunk(known: .opaque)
    table.entries["kSecAttrAccount"] = Thunk {
      try store.keyPrefix.map { try self.sum($0, key) } ?? key.value
    }
    table.entries["kSecClass"] = Thunk(
      known: .constant(
        store.isInternetPassword ? "kSecClassInternetPassword" : "kSecClassGenericPassword"))
    table.entries["kSecAttrService"] = store.service
    table.entries["kSecAttrAccessGroup"] = store.group
    table.entries["kSecAttrSynchronizable"] = store.synchronizable
    if store.type == .valet, let identifier: Thunk = store.service {
      // Valet makes the class part of the service, so each class has rows of its own.
      table.entries["kSecAttrService"] = Thunk {
        .text(
          "\(try self.pattern(of: identifier)) (\(try self.accessibility(accessible.value)?.name ?? ""))"
        )
      }
    }
    return .dictionary(table)
  }
}
