/// Which files can use what other files declare.
struct Modules {
  /// How near a declaration is to a use of its name. The nearest wins.
  enum Distance: Comparable {
    case sameModule
    /// Several projects can each have a module of one name.
    case imported(foldersApart: Int)
    /// No target has one of the files. Then the longer path in common is the nearer.
    case folders(apart: Int)
    case outOfSight
  }

  private let targets: [BuildTarget]
  private let repeatedModules: Set<String>
  private var targetsByFile: [String: [Int]] = [:]

  init(_ project: Project) {
    targets = project.targets.filter { $0.product != .tests }
    repeatedModules = Set(
      Dictionary(grouping: targets, by: \.module).filter {
        Set($0.value.map(\.definition)).count > 1
      }.keys)
    for (number, target) in targets.enumerated() {
      for file in target.files { targetsByFile[file, default: []].append(number) }
    }
  }

  func distance(from user: SourceFile, to declarer: SourceFile) -> Distance {
    guard let own: [Int] = targetsByFile[user.path], let other: [Int] = targetsByFile[declarer.path]
    else {
      let isBeside: Bool = user.folders == declarer.folders
      return isBeside ? .sameModule : .folders(apart: user.foldersApart(from: declarer))
    }
    if own.contains(where: other.contains) { return .sameModule }
    guard let module: String = other.map({ targets[$0].module }).first(where: user.imports) else {
      return .outOfSight
    }
    return .imported(
      foldersApart: repeatedModules.contains(module) ? user.foldersApart(from: declarer) : 0)
  }

  func hasBackgroundMode(_ mode: String) -> Bool {
    targets.contains { $0.backgroundModes.contains(mode) }
  }

  /// Whether a file is part of a module of this name, by its target or else by its folder.
  func isPart(_ file: SourceFile, of module: String) -> Bool {
    targetsByFile[file.path].map { $0.contains { targets[$0].module == module } }
      ?? file.path.split(separator: "/").contains(module[...])
  }

  /// Whether code that is not scanned may use a file's public names: the file is in a library that
  /// no app here is built with.
  func hasOutsideClients(_ file: SourceFile, isImported: (String) -> Bool) -> Bool {
    guard targets.contains(where: { $0.product != .library }) else { return true }
    return targetsByFile[file.path]?.allSatisfy {
      targets[$0].product == .library && !isImported(targets[$0].module)
    } ?? false
  }
}

extension SourceFile {
  /// How many of its folders the other file does not lie in.
  fileprivate func foldersApart(from other: SourceFile) -> Int {
    folders.count - zip(folders, other.folders).prefix { $0 == $1 }.count
  }
}
