/// Which files can end up in one program. A repository may hold several apps that have nothing in
/// common but the names of their types.
struct Products {
  private var numbers: [ObjectIdentifier: Int] = [:]

  /// Project files belong together if they share a source file, or one imports the other's module.
  init(_ targets: [BuildTarget], files: [SourceFile]) {
    let definitions: [String] = Set(targets.map(\.definition)).sorted()
    var leaders: [String: Int] = Dictionary(uniqueKeysWithValues: zip(definitions, 0...))
    func join(_ one: String, _ other: String) {
      guard let kept: Int = leaders[one], let ended: Int = leaders[other], kept != ended else {
        return
      }
      leaders = leaders.mapValues { $0 == ended ? kept : $0 }
    }
    var homes: [String: String] = [:]
    for target in targets {
      for path in target.files {
        if let other: String = homes.updateValue(target.definition, forKey: path) {
          join(other, target.definition)
        }
      }
    }
    let modules: [(clue: Clue, definitions: [String])] = Dictionary(grouping: targets, by: \.module)
      .map {
        (.imported($0.key), $0.value.map(\.definition))
      }
    var links: Set<[String]> = []
    for file in files {
      guard let home: String = homes[file.path] else { continue }
      for module in modules
      where file.clues.contains(module.clue) && links.insert([home] + module.definitions).inserted {
        // Of several modules with one name, the nearest are meant.
        let nearness: [Int] = module.definitions.map {
          zip($0, home).prefix { $0 == $1 }.count { $0.0 == "/" }
        }
        for (definition, near) in zip(module.definitions, nearness) where near == nearness.max() {
          join(home, definition)
        }
      }
    }
    for file in files { numbers[ObjectIdentifier(file)] = homes[file.path].flatMap { leaders[$0] } }
  }

  /// False if either is in no target.
  func areApart(_ one: SourceFile, _ other: SourceFile) -> Bool {
    guard let own: Int = numbers[ObjectIdentifier(one)] else { return false }
    return own != numbers[ObjectIdentifier(other)] ?? own
  }
}
