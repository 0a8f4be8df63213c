import TestSupport

/// Files of format version 1, as keyproof wrote or read them at commit c866878. That release also
/// wrote the tests in `Generated`, and gave the results in each `.verdicts` file. Never edit or
/// refresh any of them: a failure here means that users' files have stopped working.
let version1 = "Tests/CompatibilityTests/Fixtures/Version1"

/// The YAML files below one of its folders, without their extension.
func storedFiles(in folder: String) throws -> [String] {
  try repository.files(below: "\(version1)/\(folder)").filter { $0.hasSuffix(".yaml") }
    .map { "\(version1)/\(folder)/\($0.dropLast(5))" }
}
