import Foundation
import KeyproofDocuments
import SwiftOperators
import SwiftParser
import SwiftSyntax

/// A line of a scanned file.
package struct SourceLine: Hashable, Comparable, Sendable, CustomStringConvertible {
  package var file: String
  package var line: Int

  package var description: String { "\(file):\(line)" }

  package static func < (left: SourceLine, right: SourceLine) -> Bool {
    (left.file, left.line) < (right.file, right.line)
  }
}

/// One file. It is parsed only when a name that it mentions is looked up.
final class SourceFile {
  let path: String
  let folders: [Substring]
  let text: String

  let clues: Set<Clue>

  /// The library types that it means by names which another module's types have too.
  var qualifiedNames: [String: String] = [:]

  lazy var tree: Syntax = OperatorTable.standardOperators.foldAll(parsed()) {
    _ in  // An app's own operators fold at the default precedence.
  }
  lazy var lines: [Substring] = text.split(omittingEmptySubsequences: false) {
    $0 == "\n" || $0 == "\r\n" || $0 == "\r"
  }
  private lazy var converter: SourceLocationConverter = SourceLocationConverter(
    fileName: path, tree: tree)

  init(path: String, data: Data) throws(DocumentError) {
    (self.path, folders) = (path, path.split(separator: "/").dropLast())
    let decoded: String = try TextDecoding.text(of: Array(data), file: path, replacingInvalid: true)
    // A tie is in a comment, and a write must not depend on the outline being right.
    let bytes: Data = Data(decoded.utf8)
    // Swift takes a no-break space for a space, and the clues would take it for a letter.
    text = bytes.holds("\u{A0}") ? decoded.replacingOccurrences(of: "\u{A0}", with: " ") : decoded
    let spelled: [String] = (["keyproof"] + Site.storingFunctions).filter(bytes.holds)
    clues = Clue.all(in: text, isSwift: path.lowercased().hasSuffix(".swift")).union(
      spelled.map(Clue.word))
  }

  /// An extension of a library's type is given its full name, to keep it from its namesake.
  func parsed() -> SourceFileSyntax {
    var file: SourceFileSyntax = Parser.parse(source: text)
    if clues.contains(.shorthandUnwrap) { file = ShorthandUnwraps().visit(file) }
    guard !qualifiedNames.isEmpty else { return file }
    file.statements = CodeBlockItemListSyntax(
      file.statements.map { statement in
        guard var addition: ExtensionDeclSyntax = statement.item.as(ExtensionDeclSyntax.self),
          let plain: IdentifierTypeSyntax = addition.extendedType.as(IdentifierTypeSyntax.self),
          let name: String = qualifiedNames[plain.name.text]
        else { return statement }
        addition.extendedType = TypeSyntax(plain.with(\.name.tokenKind, .identifier(name)))
        return statement.with(\.item, .decl(DeclSyntax(addition)))
      })
    return file
  }

  func imports(_ module: String) -> Bool { clues.contains(.imported(module)) }

  func mentions(_ word: String) -> Bool { clues.contains(Clue.word(word)) }

  var importsTestLibrary: Bool {
    ["XCTest", "Testing"].contains { module in
      mentions(module) && lines.contains { $0.split(separator: " ") == ["import", module[...]] }
    }
  }

  func place(of node: some SyntaxProtocol) -> SourceLine {
    SourceLine(
      file: path, line: converter.location(for: node.positionAfterSkippingLeadingTrivia).line)
  }

  /// The NAME of a `// keyproof: NAME` comment on this line, or among the comments just above it.
  func tie(atLine line: Int) -> String? {
    guard mentions("keyproof"), lines.indices.contains(line - 1) else { return nil }
    let above: [Substring] = lines[..<(line - 1)].reversed().prefix {
      $0.drop(while: \.isWhitespace).hasPrefix("//")
    }
    return ([lines[line - 1]] + above).lazy.compactMap(Self.tie(in:)).first
  }

  static func tie(in line: Substring) -> String? {
    guard let marker: Range<String.Index> = line.range(of: "keyproof:"),
      line[..<marker.lowerBound].trimmingCharacters(in: .whitespaces).hasSuffix("//")
    else { return nil }
    let name: Substring? = line[marker.upperBound...].split(whereSeparator: \.isWhitespace).first
    // That word begins a waiver.
    return name == "accept" ? nil : name.map(String.init)
  }
}
