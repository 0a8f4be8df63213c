import TestSupport

/// A target's Swift files, as text.
struct Module {
  static let all: [Module] = modules(in: "Sources")
  static let tests: [Module] = modules(in: "Tests").filter {
    $0.name.hasPrefix("Test") || $0.name.hasSuffix("Tests")
  }

  let name: String
  /// By their paths in the repository.
  let files: [String: String]
  /// The modules of this package that its files import.
  let imports: Set<String>

  init(name: String, files: [String: String]) {
    (self.name, self.files) = (name, files)
    imports = Set(files.values.flatMap(Self.imports))
  }

  /// Its imports, and all that they import in turn.
  var reach: Set<String> {
    Self.all.filter { imports.contains($0.name) }.reduce(imports) { $0.union($1.reach) }
  }

  static func imports(in source: String) -> [String] {
    // A text block may hold source of its own, such as an app to scan.
    source.split(separator: "\"\"\"", maxSplits: 1).prefix(1).joined().split(separator: "\n")
      .compactMap { line in
        guard line.contains("import "), let found = line.wholeMatch(of: /\s*(?:@\w+ )?import (\w+)/)
        else { return nil }
        return names.contains(String(found.1)) ? String(found.1) : nil
      }
  }

  private static let names = Set(((try? repository.names(in: "Sources")) ?? []) + ["TestSupport"])

  private static func modules(in folder: String) -> [Module] {
    ((try? repository.names(in: folder)) ?? []).map { name in
      let paths = ((try? repository.files(below: "\(folder)/\(name)")) ?? []).filter {
        $0.hasSuffix(".swift") && !$0.hasPrefix("Inputs/")
      }.map { "\(folder)/\(name)/\($0)" }
      return Module(
        name: name == "Support" ? "TestSupport" : name,
        files: Dictionary(
          uniqueKeysWithValues: paths.map { ($0, (try? repository.read($0)) ?? "") }))
    }
  }
}
