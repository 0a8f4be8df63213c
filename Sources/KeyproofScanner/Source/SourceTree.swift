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

  var swift: [SourceFile] = []
  /// With C. Of these and the scripts, only files whose text hints at the Keychain are kept.
  var objectiveC: [SourceFile] = []
  /// JavaScript, TypeScript and Dart.
  var scripts: [SourceFile] = []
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
  private(set) var skippedSwift: [(path: String, size: Int)] = []
  private var contents: [(path: String, data: Data, isNamedByUser: Bool)] = []
  private var undecodable: [(path: String, data: Data, reason: String)] = []
  private var isInSkipped: Bool = false

  /// With `trustsProject`, a file that a shipped target has is read even if it is named like a test.
  init(paths: [String], trustsProject: Bool = false) throws(ScanError) {
    roots = paths

    for path in paths {
      guard FileManager.default.fileExists(atPath: path) else {
        throw ScanError(description: InputFile.missingSourceMessage(for: path))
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
    skippedSwift = rest.skippedSwift
    project = Project(self)
    if trustsProject { addShippedAmongSkipped() }
    rest.readContents()
    let kept: Set<String> = Set(swift.map(\.path))
    for file in rest.swift where !kept.contains(file.path) {
      guard let function: String = Site.storingFunctions.first(where: file.mentions) else {
        continue
      }
      warnings.append("\(file.path): " + Self.skipWarning("the file", calls: function))
    }
    warnings += rest.undecodable.map { "\($0.path): passed over: \($0.reason)" }
  }

  /// `ABTests.swift` is no test if an app is built from it.
  private mutating func addShippedAmongSkipped() {
    for (path, size) in skippedSwift
    where project.listsAsShipped(path)
      && !namesTestDouble(String(FilePaths.name(of: path).prefix { $0 != "." }))
    {
      addFile(path, size: size, isNamedByUser: false)
    }
    undecodable = []
    readContents()
    reportUndecodable()
  }

  /// Any Swift file may change what another stores. Others are only searched for some words.
  private mutating func reportUndecodable() {
    for (path, data, reason) in undecodable {
      let words: [String] = Self.keychainWords(for: path)
      // Without their zeros, the words show in UTF-16 and UTF-32 too.
      if path.lowercased().hasSuffix(".swift") || Self.holds(data.filter { $0 != 0 }, oneOf: words)
      {
        unreadable.append((path, reason))
      } else {
        warnings.append("\(path): passed over: \(reason)")
      }
    }
  }

  /// A path without the scanned folder that it starts with.
  func pathUnderRoot(_ path: String) -> String {
    roots.first { path.hasPrefix($0.hasSuffix("/") ? $0 : $0 + "/") }.map {
      path.droppingPrefix($0)
    } ?? path
  }

  private static func keychainWords(for path: String) -> [String] {
    guard let language: ForeignLanguage = ForeignLanguage(path: path) else {
      return ["SecItem", "SecKey", "Keychain"] + AnyLibrary.typeNames
    }
    return language.isScript ? ScriptUses.clues : NativeUses.clues
  }

  private static func holds(_ data: Data, oneOf words: [String]) -> Bool {
    words.contains(where: data.holds)
  }

  static func skipWarning(_ subject: String, calls function: String) -> String {
    "\(subject) is skipped as test code for its name, but uses \(function) and imports no test library"
  }

  private mutating func add(_ path: String, isNamedByUser: Bool) {
    let name: String = FilePaths.name(of: path)
    var status: stat = stat()
    let isLink: Bool = lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFLNK
    guard let real: String = FilePaths.real(path), stat(real, &status) == 0 else {
      warnings.append("\(path): passed over: a link that leads nowhere")
      return
    }
    let isFolder: Bool = status.st_mode & S_IFMT == S_IFDIR
    if !isNamedByUser {
      if isFolder, Self.dependencyFolders.contains(name.lowercased()) { return }
      if !isInSkipped, isFolder ? Self.skips(folder: name) : Self.skips(file: name) {
        skipped.append(path)
        return
      }
    }
    if isLink { links[FilePaths.location(of: path)] = real }
    guard visited.insert(real).inserted else { return }
    if isFolder {
      addContents(of: path)
    } else if status.st_mode & S_IFMT == S_IFREG {
      addFile(path, size: Int(status.st_size), isNamedByUser: isNamedByUser)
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
    if isInSkipped, path.hasSuffix(".swift") { skippedSwift.append((path, size)) }
    let language: ForeignLanguage? = ForeignLanguage(path: path)
    if let language, language.isScript, !isNamedByUser {
      if isInSkipped || ForeignLanguage.skips(script: pathUnderRoot(path)) { return }
    }
    let isEntitlements: Bool = path.lowercased().hasSuffix(".entitlements")
    guard language != nil || isEntitlements || path.lowercased().hasSuffix(".swift") else {
      if isNamedByUser { warnings.append("\(path): passed over: not Swift source") }
      return
    }
    guard let data: Data = try? Data(contentsOf: URL(fileURLWithPath: path), options: .alwaysMapped)
    else {
      unreadable.append((path, "the file cannot be read"))
      return
    }
    ReadFiles.current?.note(path)
    if language?.mayUseKeychain(data) == false { return }
    guard size <= Self.largestFile else {
      let reason: String = "the file is larger than \(Self.largestFile / 1_000_000) MB"
      if Self.holds(data, oneOf: Self.keychainWords(for: path)) {
        unreadable.append((path, reason))
      } else {
        warnings.append("\(path): passed over: \(reason)")
      }
      return
    }
    if isInSkipped, !Self.holds(data, oneOf: Site.storingFunctions) { return }
    guard !isEntitlements else { return entitlements.append(path) }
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
      case .success(let file) where ForeignLanguage(path: file.path)?.isScript == true:
        scripts.append(file)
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
  let letters: [UInt8] = Array(name.utf8)
  let isLower: (Int) -> Bool = { $0 < letters.count && (97...122).contains(letters[$0]) }
  var result: [[UInt8]] = [[]]
  for (index, letter) in letters.enumerated() {
    let isUpper: Bool = (65...90).contains(letter)
    guard isUpper || isLower(index) || (48...57).contains(letter) else {
      result.append([])
      continue
    }
    if isUpper, index > 0, isLower(index - 1) || isLower(index + 1) { result.append([]) }
    result[result.count - 1].append(letter | 0x20)
  }
  return result.filter { !$0.isEmpty }.map { String(decoding: $0, as: UTF8.self) }
}
