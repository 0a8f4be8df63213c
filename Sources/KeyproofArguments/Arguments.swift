import KeyproofCore

/// A command line that cannot be acted on.
package struct UsageError: Error, Hashable, Sendable, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}

/// A command line, checked against a `Usage`. Options and operands may come in any order.
package struct Arguments: Sendable {
  package private(set) var operands: [String] = []
  /// `--help` was given, and nothing else was checked.
  package private(set) var wantsHelp: Bool = false
  private var values: [String: [String]] = [:]

  package init(_ words: [String], for usage: Usage) throws(UsageError) {
    wantsHelp = words.prefix { $0 != "--" }.contains { $0 == "--help" || $0 == "-h" }
    if wantsHelp { return }
    var rest: ArraySlice<String> = words[...]
    while let word: String = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      }
      // A negative number is a status, not an option.
      guard word.hasPrefix("-"), word != "-", Int(word) == nil else {
        operands.append(word)
        continue
      }
      try read(word, taking: &rest, usage)
    }
    if operands.count < usage.operandCount.lowerBound {
      throw UsageError("missing argument: expected \(usage.operands)")
    }
    if operands.count > usage.operandCount.upperBound {
      throw UsageError("unexpected argument \(operands[usage.operandCount.upperBound].cited)")
    }
  }

  package func has(_ option: Option) -> Bool { values[option.name] != nil }

  /// The last value given.
  package subscript(option: Option) -> String? { values[option.name]?.last }

  package func all(_ option: Option) -> [String] { values[option.name] ?? [] }

  package func required(_ option: Option) throws(UsageError) -> String {
    guard let value: String = self[option] else {
      throw UsageError("missing option \(option.synopsis)")
    }
    return value
  }

  /// The option's value, read by one of the vocabulary's parsers.
  package func parsed<Value>(_ option: Option, by parse: (String) throws -> Value)
    throws(UsageError) -> Value?
  {
    guard let text: String = self[option] else { return nil }
    do { return try parse(text) } catch { throw UsageError("--\(option.name): \(error)") }
  }

  package func integer(_ option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    guard let text: String = self[option] else { return nil }
    guard let value: Int = Int(text), range.contains(value) else {
      throw UsageError(
        "--\(option.name) takes a whole number from \(range.lowerBound) to \(range.upperBound), not \(text.cited)"
      )
    }
    return value
  }

  private mutating func read(_ word: String, taking rest: inout ArraySlice<String>, _ usage: Usage)
    throws(UsageError)
  {
    let parts: [Substring] = word.split(
      separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
    guard let option: Option = usage.options.first(where: { "--\($0.name)" == parts[0] }) else {
      let suggestion: String? = nearest(
        to: String(parts[0]), among: usage.options.map { "--\($0.name)" })
      throw UsageError(
        "unknown option \(String(parts[0]).cited)"
          + (suggestion.map { "; did you mean \($0.cited)?" } ?? ""))
    }
    guard option.valueName != nil else {
      guard parts.count == 1 else { throw UsageError("--\(option.name) takes no value") }
      values[option.name] = []
      return
    }
    let next: String? =
      parts.count > 1
      ? String(parts[1]) : rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()
    guard let value: String = next else { throw UsageError("missing value for \(option.synopsis)") }
    guard option.choices.isEmpty || option.choices.contains(value) else {
      throw UsageError(unknownMessage("value for --\(option.name)", value, among: option.choices))
    }
    values[option.name, default: []].append(value)
  }
}

/// How a command ends.
package enum ExitCode: Int32, Sendable {
  case success = 0
  /// Something is violated or vacuous, or an expectation failed.
  case failure = 1
  case badInput = 2
  case undecided = 3
  case enginesDisagree = 4

  /// The one to report of several.
  package static func worst(of codes: [ExitCode]) -> ExitCode {
    [.enginesDisagree, .badInput, .failure, .undecided].first(where: codes.contains) ?? .success
  }
}
