import Foundation

func read(_ path: String) throws -> String { try String(contentsOfFile: path, encoding: .utf8) }

/// A copy of the package that holds every fault, each behind a switch.
struct Scratch {
  private static let reference = "Sources/KeyproofReference/"
  private static let theSwitch = """
    import Foundation

    let activeFault: Int = ProcessInfo.processInfo.environment["KEYPROOF_FAULT"].flatMap { Int($0) } ?? -1

    // Several closures in one expression would be too much for the type checker.
    extension Array where Element: Equatable {
      func without(_ element: Element) -> Self { filter { $0 != element } }
    }

    """
  private static let onlyGeneratedTests = """
    package.targets.removeAll { $0.isTest }
    package.targets.append(tests("GeneratedTests", imports: ["KeyproofPolicyTesting"]))
    var needed: Set<String> = ["keyproof", "GeneratedTests"]
    for _ in package.targets {
      for target in package.targets where needed.contains(target.name) {
        for case .byNameItem(let name, _) in target.dependencies { needed.insert(name) }
      }
    }
    package.targets.removeAll { !needed.contains($0.name) }
    package.products.removeAll { $0.name != "keyproof" }

    """

  let path: String

  init(at path: String, faults: [Fault]) throws {
    self.path = path
    var files = ["Package.swift": try read("Package.swift") + Self.onlyGeneratedTests]
    for name in try FileManager.default.subpathsOfDirectory(atPath: "Sources") {
      files["Sources/\(name)"] = try? read("Sources/\(name)")
    }
    for file in Set(faults.map(\.file)) {
      let path = Self.path(ofFaultyFile: file)
      files[path] = try faults.applied(to: read(path), file: file)
      files["Sources/\(path.split(separator: "/")[1])/ActiveFault.swift"] = Self.theSwitch
    }
    try replace("Sources", with: files)
    try replace("Tests", with: ["Tests/GeneratedTests/Empty.swift": ""])
    try replace("found", with: [:])
  }

  static func path(ofFaultyFile file: String) -> String {
    file.hasPrefix("../") ? "Sources/\(file.dropFirst(3))" : reference + file
  }

  /// Leaves alone what has not changed, so that a second run builds little.
  func replace(_ folder: String, with files: [String: String]) throws {
    let present = (try? FileManager.default.subpathsOfDirectory(atPath: "\(path)/\(folder)")) ?? []
    for name in present.map({ "\(folder)/\($0)" }) where files[name] == nil {
      if (try? read("\(path)/\(name)")) != nil {
        try FileManager.default.removeItem(atPath: "\(path)/\(name)")
      }
    }
    for (name, text) in files where (try? read("\(path)/\(name)")) != text {
      try write(text, to: name)
    }
  }

  func write(_ text: String, to name: String) throws {
    let file = URL(fileURLWithPath: "\(path)/\(name)")
    try FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try text.write(to: file, atomically: true, encoding: .utf8)
  }

  func files(in folder: String) -> [String] {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: "\(path)/\(folder)")) ?? []
    return names.sorted().map { "\(path)/\(folder)/\($0)" }
  }

  /// The status is nil if the command crashed. With no `fault`, every switch is off.
  func run(_ words: [String], fault: Int? = nil) throws -> (status: Int32?, output: String) {
    let (process, pipe) = (Process(), Pipe())
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = ["KEYPROOF_FAULT=\(fault ?? -1)"] + words
    process.currentDirectoryURL = URL(fileURLWithPath: path)
    (process.standardOutput, process.standardError) = (pipe, pipe)
    try process.run()
    let output = String(
      decoding: try pipe.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
    process.waitUntilExit()
    return (process.terminationReason == .exit ? process.terminationStatus : nil, output)
  }

  func require(_ words: [String]) throws {
    let (status, output) = try run(words)
    guard status == 0 else { throw DriverError("\(words.joined(separator: " ")):\n\(output)") }
  }
}
