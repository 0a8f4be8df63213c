import Foundation

struct DriverError: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

/// One entry of a file in `Faults`: a piece of the source, and what it becomes.
struct Fault {
  private static let keys: Set<String> = [
    "fault", "file", "statement", "expression", "becomes", "caught-by", "fails",
  ]

  let name: String
  /// Relative to the reference's folder.
  let file: String
  /// The invariant to try first.
  let likelyCatcher: String?
  /// For a fault in what both engines share, which no invariant can show: the arguments with which
  /// keyproof must fail.
  let check: [String]?
  private let isStatement: Bool
  /// It occurs once in the file. If it holds `{{` and `}}`, only what they enclose is replaced.
  private let pattern: String
  private let replacement: String

  static func all(in folder: String) throws -> [Fault] {
    var faults: [Fault] = []
    for name in try FileManager.default.contentsOfDirectory(atPath: folder).sorted() {
      let entries = try read("\(folder)/\(name)").components(separatedBy: "\n\n")
      faults += try entries.filter { !$0.hasPrefix("#") }.map(Fault.init(parsing:))
    }
    guard Set(faults.map(\.name)).count == faults.count else {
      throw DriverError("two faults have the same name")
    }
    return faults
  }

  private init(parsing entry: String) throws {
    var fields: [String: String] = [:]
    for line in entry.split(separator: "\n") {
      let key = String(line.prefix { $0 != ":" })
      guard Self.keys.contains(key) else { throw DriverError("unknown key in: \(line)") }
      fields[key] = line.dropFirst(key.count + 1).trimmingCharacters(in: .whitespaces)
    }
    guard let name = fields["fault"], let file = fields["file"],
      let pattern = fields["statement"] ?? fields["expression"], let becomes = fields["becomes"]
    else { throw DriverError("this fault lacks a key:\n\(entry)") }
    (self.name, self.file, self.pattern, replacement) = (name, file, pattern, becomes)
    isStatement = fields["statement"] != nil
    likelyCatcher = fields["caught-by"]
    check = fields["fails"]?.components(separatedBy: " ")
  }

  func place(in source: String) throws -> Range<String.Index> {
    let parts = pattern.components(separatedBy: "{{").flatMap { $0.components(separatedBy: "}}") }
    let count = source.components(separatedBy: parts.joined()).count - 1
    guard count == 1, let whole = source.range(of: parts.joined()) else {
      throw DriverError("\(name): '\(pattern)' must occur once in \(file), not \(count) times")
    }
    guard parts.count == 3 else { return whole }
    let start = source.index(whole.lowerBound, offsetBy: parts[0].count)
    return start..<source.index(start, offsetBy: parts[1].count)
  }

  func switched(_ original: String, number: Int) -> String {
    isStatement
      ? "if activeFault == \(number) { \(replacement) } else { \(original) }"
      : "(activeFault == \(number) ? (\(replacement)) : (\(original)))"
  }
}

extension [Fault] {
  /// The source with each of its faults behind a switch. A fault's number is its position.
  func applied(to source: String, file: String) throws -> String {
    let placed = try indices.filter { self[$0].file == file }.map {
      (number: $0, range: try self[$0].place(in: source))
    }
    // Outer ranges come before those inside them.
    var pending = placed.sorted {
      ($0.range.lowerBound, $1.range.upperBound) < ($1.range.lowerBound, $0.range.upperBound)
    }[...]
    func rewrite(_ range: Range<String.Index>) throws -> String {
      var (text, position) = ("", range.lowerBound)
      while let next = pending.first, next.range.lowerBound < range.upperBound {
        pending.removeFirst()
        guard next.range.upperBound <= range.upperBound else {
          throw DriverError("\(self[next.number].name) partly overlaps another fault")
        }
        text += source[position..<next.range.lowerBound]
        text += self[next.number].switched(try rewrite(next.range), number: next.number)
        position = next.range.upperBound
      }
      return text + source[position..<range.upperBound]
    }
    return try rewrite(source.startIndex..<source.endIndex)
  }
}
