import KeyproofDocuments

/// A type of a wrapper library through which an app stores items.
struct LibraryType {
  let wrapper: Wrapper
  let api: Wrapper.SwiftAPI
  private let type: Wrapper.SwiftAPI.StoreType

  static let all: [LibraryType] = Wrapper.all.flatMap { wrapper -> [LibraryType] in
    guard let api = wrapper.swiftAPI else { return [] }
    return api.types.map { LibraryType(wrapper: wrapper, api: api, type: $0) }
  }

  var name: String { type.name }
  var qualifiedName: String { "\(api.module).\(name)" }
  var isMain: Bool { name == api.types.first?.name }
  var putsClassInService: Bool { type.putsClassInService }

  /// The methods that store an item.
  var writers: [String] { api.writers.names + (api.subscripts.isEmpty ? [] : ["subscript"]) }

  /// The read or delete that a call is, if it has the name, labels and `try` of one.
  func query(for call: Call) -> Wrapper.SwiftAPI.Query? {
    let isTried: Bool = call.node.ancestors.prefix { $0.kind != .codeBlockItem }.contains {
      $0.kind == .tryExpr
    }
    return api.queries.first {
      $0.methods.names.contains(call.name) && $0.methods.labels.contains(call.labels)
        && (isTried || [.optional, .flag].contains($0.report))
    }
  }

  /// Whether the library's own ways of making a value have all the labels of this call.
  func hasLabels(of call: Call) -> Bool {
    call.arguments.allSatisfy { argument in api.parameters.contains { $0.label == argument.label } }
  }

  func ownKeys(madeBy call: Call) -> [String] {
    ([type.ownKey] + api.parameters.filter { call[$0.label] != nil }.map(\.ownKey)).compactMap {
      $0
    }
  }

  func modifier(named method: String) -> Wrapper.SwiftAPI.Modifier? {
    api.modifiers.first { $0.first.label == method }
  }

  func isFactory(_ method: String) -> Bool {
    switch api.construction {
    case .initializer, .initializerOrShared: false
    case .factories(let suffix, _, _): method.lowercased().hasSuffix(suffix)
    }
  }

  /// Whether a static property is a store with all the defaults.
  func isShared(_ property: String) -> Bool {
    if case .initializerOrShared(let names) = api.construction {
      names.contains(property)
    } else {
      false
    }
  }

  /// Whether a member gives another value of this type.
  func makesStore(_ member: String) -> Bool {
    isFactory(member) || isShared(member) || modifier(named: member) != nil
  }
}

/// The words of all the libraries together. A call is met before its receiver's type is known, and
/// an app may give one library's type the methods of another.
enum AnyLibrary {
  private static let apis: [Wrapper.SwiftAPI] = Wrapper.all.compactMap(\.swiftAPI)

  static let typeNames: [String] = LibraryType.all.map(\.name)
  static let variableWords: Set<String> = Set(apis.map(\.variableWord))
  static let writerLabels: Set<String> = Set(apis.flatMap(\.writers.labels))
  static let subscriptLabels: Set<String> = Set(apis.flatMap(\.subscripts))
  static let keyLabels: [String] = apis.map(\.keyLabel)
  static let classesOfWrites: [Wrapper.SwiftAPI.Parameter] = apis.compactMap(\.classOfWrite)
  static let optionTypes: Set<String> = Set(apis.flatMap(\.optionTypes))
  static let optionSets: Set<String> = Set(apis.flatMap(\.optionSets))
  static let typesChangedInPlace: Set<String> = Set(
    LibraryType.all.filter(\.api.isChangedInPlace).map(\.name))
}

extension SourceProgram {
  func hasLibrary(_ type: LibraryType) -> Bool {
    isImported(type.api.module) || copies.contains { $0.type.api.module == type.api.module }
  }

  /// A type that the source declares itself, such as a fork of a library, is followed as source.
  func libraryType(named name: String) -> LibraryType? {
    let simple: String = simpleName(name)
    return LibraryType.all.first { type in
      type.name == simple && (name == simple && kind(of: name) == nil || name == type.qualifiedName)
        && hasLibrary(type)
    }
  }
}

/// A library's source among the app's. It stands for the library, and is not followed.
struct LibraryCopy {
  let type: LibraryType
  let main: SourceFile

  static func all(in files: [SourceFile]) -> [LibraryCopy] {
    LibraryType.all.filter { $0.isMain && !$0.api.marksOfCopy.isEmpty }.flatMap { type in
      files.filter { file in
        file.clues.contains(.declared(type.name))
          && type.api.marksOfCopy.allSatisfy { file.text.contains($0) }
      }.map { LibraryCopy(type: type, main: $0) }
    }
  }

  /// A library of several types has a folder of its own name.
  func holds(_ file: SourceFile) -> Bool {
    let folder: [Substring] = main.path.split(separator: "/").dropLast()
    return file === main
      || type.api.types.count > 1 && folder.last == type.api.module[...]
        && file.path.split(separator: "/").starts(with: folder)
  }
}
