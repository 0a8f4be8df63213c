import Foundation
import KeyproofCore
import KeyproofDocuments

/// Bad usage of the scanner, such as a path that does not exist.
package struct ScanError: Error, Hashable, CustomStringConvertible {
  package var description: String
}

/// The files under the scanned paths that can say something about the Keychain.
struct SourceTree {
  static let largestFile: Int = 2_000_000
  private static let keychainWords: [String] =
    ["SecItem", "SecKey", "Keychain"] + AnyLibrary.typeNames

  var swift: [SourceFile] = []
  var objectiveC: [SourceFile] = []
  var entitlements: [String] = []
  var lockFiles: [String] = []
  var projectFiles: [String] = []
  var infoPlists: [String] = []
  /// Where each link leads, by where it is. Both are absolute.
  var links: [String: String] = [:]
  /// Its warnings are not among the tree's, since only an audit depends on it.
  private(set) var project: Project = Project()
  /// The paths that were asked for.
  let roots: [String]
  var warnings: [String] = []
  /// Files that may use the Keychain but cannot be read, and why.
  var unreadable: [(path: String, reason: String)] = []
  private var visited: Set<String> = []
  /// The files and folders whose names say that they are for tests.
  private var skipped: [String] = []
  private var contents: [(path: String, data: Data, isNamedByUser: Bool)] = []
  private var undecodable: [(path: String, data: Data, reason: String)] = []
  private var isInSkipped: Bool = false

  init(paths: [String]) throws(ScanError) {
    roots = paths
    for path in paths {
      guard FileManager.default.fileExists(atPath: path) else {
        throw ScanError(description: "\(path): no such file or folder")
      }
      add(path, isNamedByUser: true)
    }
    readContents()
    reportUndecodable()
    // A name can mislead, so what was skipped is searched for writes. Its other faults do not
    // count.
    var rest: SourceTree = self
    (rest.swift, rest.undecodable, rest.isInSkipped) = ([], [], true)
    for path in skipped { rest.add(path, isNamedByUser: false) }
    rest.readContents()
    for file in rest.swift {
      guard let function: String = Site.storingFunctions.first(where: file.mentions) else {
        continue
      }
      warnings.append("\(file.path): " + Self.skipWarning("the file", calls: function))
    }
    warnings += rest.undecodable.map { "\($0.path): passed over: \($0.reason)" }
    project = Project(self)
  }

  /// Any Swift file may change what another stores. Objective-C is only searched for these words.
  private mutating func reportUndecodable() {
    let words: [String] = Self.keychainWords + ["SecAccessControl"] + Survey.otherLibraries
    for (path, data, reason) in undecodable {
      // Without their zeros, the words show in UTF-16 and UTF-32 too.
      if path.lowercased().hasSuffix(".swift") || Self.holds(data.filter { $0 != 0 }, oneOf: words)
      {
        unreadable.append((path, reason))
      } else {
        warnings.append("\(path): passed over: \(reason)")
      }
    }
  }

  private static func holds(_ data: Data, oneOf words: [String]) -> Bool {
    words.contains { data.range(of: Data($0.utf8)) != nil }
  }

  static func skipWarning(_ subject: String, calls function: String) -> String {
    "\(subject) is skipped as test code for its name, but uses \(function) and imports no test library"
  }

  private mutating func add(_ path: String, isNamedByUser: Bool) {
    let real: String = URL(fileURLWithPath: path).resolvingSymlinksInPath().path
    let name: String = URL(fileURLWithPath: path).lastPathComponent
    guard
      let attributes: [FileAttributeKey: Any] = try? FileManager.default.attributesOfItem(
        atPath: real),
      let type: FileAttributeType = attributes[.type] as? FileAttributeType,
      type != .typeSymbolicLink
    else {
      warnings.append("\(path): passed over: a link that leads nowhere")
      return
    }
    let isFolder: Bool = type == .typeDirectory
    if !isNamedByUser {
      if isFolder, Self.dependencyFolders.contains(name.lowercased()) { return }
      if !isInSkipped, isFolder ? Self.skips(folder: name) : Self.skips(file: name) {
        skipped.append(path)
        return
      }
    }
    if (try? FileManager.default.destinationOfSymbolicLink(atPath: path)) != nil {
      links[FilePaths.location(of: path)] = FilePaths.real(path)
    }
    guard visited.insert(real).inserted else { return }
    if isFolder {
      addContents(of: path)
    } else if type == .typeRegular {
      addFile(path, size: attributes[.size] as? Int ?? 0, isNamedByUser: isNamedByUser)
    }
  }

  private mutating func addContents(of folder: String) {
    guard let names: [String] = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      unreadable.append((folder, "the folder cannot be read"))
      return
    }
    let prefix: String =
      [".", "./"].contains(folder) ? "" : folder.hasSuffix("/") ? folder : folder + "/"
    for name in names.sorted() where !name.hasPrefix(".") {
      add(prefix + name, isNamedByUser: false)
    }
  }

  private mutating func addFile(_ path: String, size: Int, isNamedByUser: Bool) {
    if LockFormat(path: path) != nil { return lockFiles.append(path) }
    if ProjectFormat(path: path) != nil { projectFiles.append(path) }
    if path.hasSuffix("Info.plist") { infoPlists.append(path) }
    let suffix: String = URL(fileURLWithPath: path).pathExtension.lowercased()
    guard ["swift", "m", "mm", "entitlements"].contains(suffix) else {
      if isNamedByUser { warnings.append("\(path): passed over: not Swift source") }
      return
    }
    guard let data: Data = try? Data(contentsOf: URL(fileURLWithPath: path), options: .alwaysMapped)
    else {
      unreadable.append((path, "the file cannot be read"))
      return
    }
    guard size <= Self.largestFile else {
      let reason: String = "the file is larger than \(Self.largestFile / 1_000_000) MB"
      if Self.holds(data, oneOf: Self.keychainWords) {
        unreadable.append((path, reason))
      } else {
        warnings.append("\(path): passed over: \(reason)")
      }
      return
    }
    if isInSkipped, !Self.holds(data, oneOf: Site.storingFunctions) { return }
    guard suffix != "entitlements" else { return entitlements.append(path) }
    contents.append((path, data, isNamedByUser))
  }

  /// Finds the clues of the files that have been collected, on all cores.
  private mutating func readContents() {
    /// Hands a new file to the thread that waits for it.
    struct Handover: @unchecked Sendable { var file: Result<SourceFile, DocumentError> }
    let inputs: [(path: String, data: Data, isNamedByUser: Bool)] = contents
    contents = []
    let files: [Result<SourceFile, DocumentError>] = WorkPool.map(count: inputs.count) {
      { index in
        Handover(
          file: Result { () throws(DocumentError) in
            try SourceFile(path: inputs[index].path, data: inputs[index].data)
          })
      }
    }.map(\.file)
    for (result, input) in zip(files, inputs) {
      switch result {
      case .failure(let error):
        undecodable.append(
          (input.path, input.data, "on line \(error.location.line), \(error.message)"))
      case .success(let file) where file.path.lowercased().hasSuffix(".swift"):
        if input.isNamedByUser || !file.importsTestLibrary { swift.append(file) }
      case .success(let file): objectiveC.append(file)
      }
    }
  }

  private static let dependencyFolders: Set<String> = [
    "pods", "carthage", "deriveddata", "sourcepackages", "node_modules",
  ]

  private static let skippedFolders: Set<String> = [
    "test", "mock", "testhelpers", "testsupport", "testutilities", "testutils", "preview content",
  ]

  private static func skips(folder name: String) -> Bool {
    skippedFolders.contains(name.lowercased())
      || ["tests", "mocks", "stubs", "fakes"].contains(words(of: name).last)
  }

  private static func skips(file name: String) -> Bool {
    let stem: String = String(name.prefix { $0 != "." })
    return words(of: stem).last == "tests" || namesTestDouble(stem)
  }
}

/// `MockKeychain` and `KeychainSpy`, but not `Mockingbird`.
func namesTestDouble(_ name: String) -> Bool {
  let parts: [String] = words(of: name)
  return ["mock", "fake", "stub"].contains(parts.first)
    || ["mock", "mocks", "fake", "stub", "spy"].contains(parts.last)
}

/// `appLockPINCode` and `app_lock.pin-code` as app, lock, pin, code.
func words(of name: String) -> [String] {
  let letters: [Character] = Array(name)
  var result: [String] = [""]
  for (index, letter) in letters.enumerated() {
    guard letter.isASCII, letter.isLetter || letter.isNumber else {
      result.append("")
      continue
    }
    let endsAcronym: Bool = index + 1 < letters.count && letters[index + 1].isLowercase
    if letter.isUppercase, index > 0, letters[index - 1].isLowercase || endsAcronym {
      result.append("")
    }
    result[result.count - 1] += letter.lowercased()
  }
  return result.filter { !$0.isEmpty }
}
