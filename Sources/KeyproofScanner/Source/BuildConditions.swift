import SwiftSyntax

extension IfConfigDeclSyntax {
  /// The clauses that a release build for an iPhone may compile, and whether that is certain.
  /// It is not when the app's own flags decide.
  var possibleClauses: (clauses: [IfConfigClauseSyntax], isCertain: Bool) {
    var possible: [IfConfigClauseSyntax] = []
    for clause in clauses {
      let holds: Bool? = clause.condition.map(holdsOnPhone) ?? true
      if holds != false { possible.append(clause) }
      if holds == true { return (possible, possible.count == 1) }
    }
    return (possible, possible.isEmpty)
  }
}

private func holdsOnPhone(_ condition: ExprSyntax) -> Bool? {
  switch condition.bare.as(ExprSyntaxEnum.self) {
  case .booleanLiteralExpr(let literal): return literal.literal.text == "true"
  case .declReferenceExpr(let flag): return flag.baseName.text == "DEBUG" ? false : nil
  case .prefixOperatorExpr(let negation): return holdsOnPhone(negation.expression).map { !$0 }
  case .infixOperatorExpr(let infix):
    let sides: [Bool?] = [infix.leftOperand, infix.rightOperand].map(holdsOnPhone)
    let decisive: Bool = infix.symbol == "||"
    return sides.contains(decisive) ? decisive : sides.contains(nil) ? nil : !decisive
  case .functionCallExpr(let test):
    let argument: String = test.arguments.first?.expression.trimmedDescription ?? ""
    switch test.calledExpression.trimmedDescription {
    case "os": return argument == "iOS"
    case "arch": return argument == "arm64"
    case "targetEnvironment": return false
    // Swift 5 mode calls itself 5.10, and the App Store takes nothing built before 6.0.
    case "swift": return holds(version: argument, from: [5, 10])
    case "compiler": return holds(version: argument, from: [6, 0])
    case "canImport": return importableOnPhone[argument]
    default: return nil
    }
  default: return nil
  }
}

/// `>=5.9` or `<7`, for every version from `oldest` to the last of Swift 6; nil if they disagree.
private func holds(version test: String, from oldest: [Int]) -> Bool? {
  let version: [Int] = test.split { !$0.isNumber }.compactMap { Int($0) }
  guard let major: Int = version.first else { return nil }
  if major > 6 { return !test.hasPrefix(">") }
  return oldest.lexicographicallyPrecedes(version) ? nil : test.hasPrefix(">")
}

private let importableOnPhone: [String: Bool] = [
  "UIKit": true, "SwiftUI": true, "Foundation": true, "Security": true, "Darwin": true,
  "LocalAuthentication": true, "CryptoKit": true, "Combine": true,
  "AppKit": false, "Cocoa": false, "WatchKit": false, "Glibc": false, "WinSDK": false,
]

extension CodeBlockItemListSyntax {
  /// The statements, with each `#if` that is certain replaced by its live clause.
  var live: [Syntax] {
    flatMap { statement -> [Syntax] in
      let item: Syntax = Syntax(statement.item)
      if let wrapper: ExpressionStmtSyntax = item.as(ExpressionStmtSyntax.self) {
        return [Syntax(wrapper.expression)]
      }
      guard let directive: IfConfigDeclSyntax = item.as(IfConfigDeclSyntax.self),
        directive.possibleClauses.isCertain
      else { return [item] }
      return directive.possibleClauses.clauses.first?.elements?.as(Self.self)?.live ?? []
    }
  }
}
