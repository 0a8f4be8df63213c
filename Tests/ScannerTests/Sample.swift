import Foundation
import KeyproofScanner
import TestSupport
import Testing

/// Samples write `ACCESSIBLE`, `ACCOUNT`, `CONTROL` and `PASSWORD` for Security's long keys, and
/// `^WhenUnlocked` for a class.
func expanded(_ sample: String) -> String {
  [
    ("ACCESSIBLE", "kSecAttrAccessible as String"), ("ACCOUNT", "kSecAttrAccount as String"),
    ("CONTROL", "kSecAttrAccessControl as String"),
    ("PASSWORD", "kSecClass as String: kSecClassGenericPassword"),
    ("^", "kSecAttrAccessible"),
  ].reduce(sample) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
}

func scan(_ files: [String: String]) throws -> Scan {
  let folder = try TemporaryFolder(files.mapValues(expanded))
  return try Scan.of(paths: [folder.path])
}

extension Scan {
  /// Each item as "account class flags", and "?" for each unresolved site.
  var findings: [String] {
    let found = items.map { found in
      let settings = found.item.settings
      return [
        found.item.account, settings.protection.accessible.code,
        settings.protection.flags.map { "[\($0.members.map(\.name).joined(separator: " "))]" },
        settings.isSynchronizable ? "sync" : nil,
        settings.kind == .genericPassword ? nil : settings.kind.name,
      ].compactMap { $0 }.joined(separator: " ")
    }
    return found.sorted() + unresolved.map { _ in "?" }
  }
}

/// A piece of an app, and what the scanner must find in it.
struct Sample: Sendable, CustomTestStringConvertible {
  let testDescription: String
  let findings: [String]
  let source: String

  init(_ name: String, _ findings: [String], _ source: String) {
    (testDescription, self.findings, self.source) = (name, findings, source)
  }

  func check() throws {
    let result = try scan(["App.swift": source])
    #expect(result.findings == findings)
    #expect(result.warnings == [])
  }
}

/// A function `save(_:_:)` that stores an account under a class.
let saver = """
  func save(_ account: String, _ level: CFString) {
    SecItemAdd([PASSWORD, ACCOUNT: account, ACCESSIBLE: level] as CFDictionary, nil)
  }

  """

/// A function that starts from the query `q` for the account "a", runs `steps` and adds it.
func building(_ steps: String, beside declarations: String = "") -> String {
  """
  \(declarations)
  func store(flag: Bool, extra: [String: Any]) {
    var q: [String: Any] = [PASSWORD, ACCOUNT: "a", ACCESSIBLE: ^AfterFirstUnlock]
    \(steps)
    SecItemAdd(q as CFDictionary, nil)
  }
  """
}
