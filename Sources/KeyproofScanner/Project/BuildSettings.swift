import Foundation
import KeyproofCore
import KeyproofDocuments

/// The build settings of one target in one configuration, as Xcode layers and expands them.
struct BuildSettings {
  private struct Assignment {
    /// Such as `sdk=iphoneos*`.
    var conditions: [String]
    var value: String
  }

  /// What one lookup may cost, so that settings that name each other come to an end.
  private struct Budget {
    var references: Int = 200
  }

  private static let deepestInclude: Int = 32

  let configuration: String
  /// The SDK that conditions are held against.
  var sdk: String = "iphoneos"
  /// False once an xcconfig file could not be read, so that any setting may have been missed.
  private(set) var isWhole: Bool = true
  /// Later ones win.
  private var assignments: [String: [Assignment]] = [:]

  init(target: String, project: String, folder: String, configuration: String = "Release") {
    self.configuration = configuration
    let given: [String: String] = [
      "TARGET_NAME": target, "PRODUCT_NAME": target, "PROJECT_NAME": project, "PROJECT": project,
      "PRODUCT_MODULE_NAME": "$(PRODUCT_NAME:c99extidentifier)", "CONFIGURATION": configuration,
      "SRCROOT": folder, "SOURCE_ROOT": folder, "PROJECT_DIR": folder, "PLATFORM_NAME": sdk,
    ]
    for (name, value) in given { set(name, to: value) }
  }

  /// Of these configurations, the one that is most likely to be shipped.
  static func shipped(among names: [String]) -> String? {
    let words: [String] = ["appstore", "app store", "prod", "release"]
    let likely: [String] = names.filter { !$0.lowercased().contains("debug") }
    return names.first { $0.lowercased() == "release" }
      ?? words.lazy.compactMap { word in likely.first { $0.lowercased().contains(word) } }.first
      ?? likely.first ?? names.first
  }

  /// `key` may have conditions, as in `NAME[sdk=iphoneos*]`.
  mutating func set(_ key: String, to value: String) {
    let parts: [String] = key.split { "[],".contains($0) }.map { String($0).trimmed }
    guard let name: String = parts.first else { return }
    assignments[name, default: []].append(
      Assignment(conditions: parts.dropFirst().filter { !$0.isEmpty }, value: value))
  }

  mutating func add(_ layer: PlistValue?) {
    // So a key with conditions comes after the plain one.
    for (key, value) in (layer?.entries ?? [:]).sorted(by: { $0.key < $1.key }) {
      set(key, to: value.members.compactMap(\.text).joined(separator: " "))
    }
  }

  mutating func add(xcconfig path: String, in files: ProjectFiles) {
    var count: Int = 0
    add(xcconfig: path, in: files, includedBy: [], count: &count)
  }

  private mutating func add(
    xcconfig path: String, in files: ProjectFiles, includedBy chain: [String], count: inout Int
  ) {
    // CocoaPods writes these at install, and they hold only what the compiler and linker need.
    guard !path.contains("/Target Support Files/") else { return }
    count += 1
    guard !chain.contains(path), chain.count < Self.deepestInclude, count < 1_000 else {
      let cause: String =
        chain.contains(path) ? "it includes itself" : "there are too many includes"
      return files.warn(path, "passed over: \(cause)")
    }
    let text: String? = files.read(path) { path throws(DocumentError) in
      try TextDecoding.text(of: InputFile.bytes(at: path), file: path, replacingInvalid: true)
    }
    isWhole = isWhole && text != nil
    for whole in (text ?? "").split(whereSeparator: \.isNewline) {
      let line: String = String(whole).trimmed
      if line.hasPrefix("#include") {
        guard let name = line.split(separator: "\"").dropFirst().first, !name.hasPrefix("<") else {
          continue
        }
        let included: String = FilePaths.join(FilePaths.parent(of: path), String(name))
        if line.hasPrefix("#include?"), files.existing(included) == nil { continue }
        add(xcconfig: included, in: files, includedBy: chain + [path], count: &count)
      } else if !line.hasPrefix("//") {
        assign(line.components(separatedBy: "//")[0])
      }
    }
  }

  private mutating func assign(_ line: String) {
    var isInCondition: Bool = false
    let key: Substring = line.prefix {
      if $0 == "[" || $0 == "]" { isInCondition = $0 == "[" }
      return $0 != "=" || isInCondition
    }
    guard key.endIndex < line.endIndex else { return }
    let value: String = String(line[key.endIndex...].dropFirst()).trimmed
    set(String(key), to: value.hasSuffix(";") ? String(value.dropLast()).trimmed : value)
  }

  /// Nil if it is not set, or is empty.
  subscript(name: String) -> String? {
    var budget: Budget = Budget()
    let text: String = (value(of: name, below: .max, &budget) ?? "").trimmed
    return text.isEmpty ? nil : text.trimmingCharacters(in: CharacterSet(charactersIn: "\""))
  }

  /// A setting that is not known stays in the text, as `$(NAME)`.
  func expand(_ text: String) -> String {
    var budget: Budget = Budget()
    return expand(text, within: nil, &budget)
  }

  private func value(of name: String, below limit: Int, _ budget: inout Budget) -> String? {
    budget.references -= 1
    guard budget.references > 0, let all: [Assignment] = assignments[name],
      let index: Int = all.prefix(limit).lastIndex(where: { $0.conditions.allSatisfy(holds) })
    else { return nil }
    return expand(all[index].value, within: (name, index), &budget)
  }

  private func holds(_ condition: String) -> Bool {
    let sides: [String] = condition.split(separator: "=").map { String($0).trimmed }
    let facts: [String: String] = ["sdk": sdk, "config": configuration, "arch": "arm64"]
    return sides.count == 2 && fnmatch(sides[1], facts[sides[0]] ?? "", 0) == 0
  }

  private func expand(
    _ text: String, within own: (name: String, index: Int)?, _ budget: inout Budget
  ) -> String {
    // The text so far, then that of each reference that is still open.
    var open: [String] = [""]
    for character in text {
      if "({".contains(character), open[open.count - 1].hasSuffix("$") {
        open[open.count - 1].removeLast()
        open.append("")
      } else if ")}".contains(character), open.count > 1 {
        let reference: String = open.removeLast()
        let parts: [String] = reference.components(separatedBy: ":")
        var found: String?
        if let own, parts[0] == "inherited" || parts[0] == own.name {
          found = value(of: own.name, below: own.index, &budget) ?? (isWhole ? "" : nil)
        } else {
          found = parts[0].isEmpty ? "" : value(of: parts[0], below: .max, &budget)
        }
        // A suffix that only other configurations set is empty. Any other setting that is missing
        // is more likely to be given on the command line.
        let last: Character = open[open.count - 1].last ?? " "
        if isWhole, found == nil, budget.references > 0, last.isLetter || last.isNumber {
          found = ""
        }
        open[open.count - 1] += parts.dropFirst().reduce(found, Self.modify) ?? "$(\(reference))"
      } else {
        open[open.count - 1].append(character)
      }
    }
    return open.joined(separator: "$(")
  }

  private static func modify(_ value: String?, by modifier: String) -> String? {
    if modifier.hasPrefix("default=") {
      return value?.isEmpty == false ? value : modifier.droppingPrefix("default=")
    }
    guard let value, !value.contains("$(") else { return nil }
    switch modifier {
    case "lower": return value.lowercased()
    case "upper": return value.uppercased()
    case "identifier", "c99extidentifier":
      let name: String = String(value.map { $0.isLetter || $0.isNumber ? $0 : "_" })
      return name.first?.isNumber == true ? "_" + name.dropFirst() : name
    case "rfc1034identifier":
      return String(
        value.map { $0.isASCII && ($0.isLetter || $0.isNumber) || $0 == "." ? $0 : "-" })
    case "dir": return FilePaths.parent(of: value) + "/"
    case "file": return FilePaths.name(of: value)
    case "base": return String(FilePaths.name(of: value).prefix { $0 != "." })
    case "standardizepath": return value
    default: return nil
    }
  }
}
