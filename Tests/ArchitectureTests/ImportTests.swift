import TestSupport
import Testing

struct ImportTests {
  private static let descriptions = ["KeyproofRules", "KeyproofReference"]
  private static let domains =
    descriptions + ["KeyproofLanguage", "KeyproofATSReference", "KeyproofATS", "KeyproofSIP"]

  /// Not even through another module.
  private static let neverImports: [String: [String]] = [
    "KeyproofCore": domains + ["CZ3"],
    "KeyproofProver": domains,
    "KeyproofExplorer": domains,
    "KeyproofLanguage": descriptions,
    "KeyproofQuestions": descriptions,
    "KeyproofRules": ["KeyproofReference"],
    "KeyproofReference": ["KeyproofRules", "CZ3"],
    "KeyproofDocuments": ["KeyproofProver", "KeyproofExplorer"],
    "KeyproofATSReference": descriptions + ["CZ3"],
    "KeyproofATS": descriptions,
    "KeyproofSIP": descriptions,
    "KeyproofScanner": descriptions,
    "KeyproofPolicyTesting": ["CZ3"],
    "KeyproofPolicyDrift": ["CZ3"],
    "KeyproofAppTesting": ["CZ3"],
    "KeyproofSimulator": ["CZ3", "CYAML"],
    "KeyproofTesting": ["CZ3", "CYAML"],
    "Security": ["CZ3", "CYAML"],
    "LocalAuthentication": ["CZ3", "CYAML"],
  ]

  @Test(arguments: neverImports.keys.sorted())
  func aModuleNeverImportsWhatItMustNot(name: String) throws {
    let barred = try #require(Self.neverImports[name])
    #expect(Set(barred).isSubset(of: Module.all.map(\.name)))
    let module = try #require(Module.all.first { $0.name == name })
    #expect(module.reach.intersection(barred) == [])
  }

  @Test func eachTargetDeclaresExactlyWhatItImports() throws {
    let declarations = try repository.read("Package.swift").matches(
      of: /"([\w-]+)",\s*imports: \[([^\]]*)\]/)
    let declared = Dictionary(
      uniqueKeysWithValues: declarations.map {
        (String($0.1), Set($0.2.matches(of: /\w+/).map { String($0.0) }))
      })
    for module in Module.all + Module.tests where !module.files.isEmpty {
      #expect(declared[module.name] == module.imports, "\(module.name)")
    }
  }

  @Test func aDomainJoinsTheCommandLineInOneFile() throws {
    let commands = try #require(Module.all.first { $0.name == "KeyproofCommands" })
    for domain in [["KeyproofATS", "KeyproofATSReference"], ["KeyproofSIP"]] {
      let files = commands.files.filter {
        Module.imports(in: $0.value).contains(where: domain.contains)
      }
      #expect(files.count == 1, "\(files.keys.sorted())")
    }
  }

  /// The libraries' public `Counterexample` keeps its name for the sake of its users.
  @Test func noTypeNameIsDeclaredInTwoModules() {
    let names = Module.all.flatMap { module in
      Set(
        module.files.values.flatMap { $0.split(separator: "\n") }.filter { $0.first != " " }
          .compactMap {
            $0.prefixMatch(of: /(?:\w+ )*(?:struct|class|enum|protocol|actor|typealias) (\w+)/).map
            { String($0.1) }
          })
    }
    #expect(
      Dictionary(grouping: names) { $0 }.filter { $0.value.count > 1 }.keys.sorted() == [
        "Counterexample"
      ])
  }
}
