import KeyproofCore
import KeyproofDocuments
import KeyproofReference

/// The file in which the user says how their app stores and reads. It is written once.
package struct AppCodeFile {
  static let function: String = "describeApp"

  private let folder: OutputFolder
  private let hooks: [AppTestPlan.Hook]

  package init(for tests: [GeneratedTest], in folder: OutputFolder) {
    self.folder = folder
    hooks = tests.flatMap(\.appHooks).uniqued()
  }

  /// Writes it unless it is there, under any name. Returns what to tell the user.
  package func writeIfMissing() throws(DocumentError) -> [String] {
    guard !hooks.isEmpty else { return [] }
    for name in folder.names.sorted() where name.hasSuffix(".swift") {
      guard case .file(let text) = folder.occupant(named: name),
        text.contains("func \(Self.function)(")
      else { continue }
      let missing: [AppTestPlan.Hook] = hooks.filter { !text.contains($0.call) }
      return missing.isEmpty
        ? []
        : ["kept \(folder.path)\(name); add these lines to it:"]
          + missing.map { "  \($0.template)" }
    }
    let name: String = "DescribeApp.swift"
    guard folder.occupant(named: name) == .nothing else {
      return [
        "kept \(folder.path)\(name); the tests need a function \(Self.function)(_ app: AppCode)"
      ]
    }
    try OutputFile.write(template, to: folder.path + name)
    return ["wrote \(folder.path)\(name); fill it in, or the tests fail"]
  }

  private var template: String {
    """
    // This file is yours: keyproof never writes it again.

    import Foundation
    import KeyproofAppTesting

    // Import the module that holds your keychain code, with @testable if need be.

    /// How the generated tests call the app. It runs each time that the app's process starts, so make
    /// the app's objects here. Give them `app.device.defaults` in place of `UserDefaults.standard`.
    @MainActor
    func \(Self.function)(_ app: AppCode) {
      // If the code names an access group:
      // app.accessGroups = ["TEAMID1234.com.example.shared"]

      // Remove the slashes from these lines, and call your own code in each.
    \(hooks.map { "  // \($0.template)" }.joined(separator: "\n"))
    }

    """
  }
}
