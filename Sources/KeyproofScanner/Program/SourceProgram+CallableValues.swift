import SwiftSyntax

/// Values that are called like functions, through `callAsFunction`.
extension SourceProgram {
  static let callAsFunction: String = "callAsFunction"

  /// Empty unless what the call names is such a value.
  func targets(ofCalledValue call: Call) -> [Declaration] {
    guard !files(with: .value(Self.callAsFunction)).isEmpty, call.name.first?.isLowercase == true,
      let type: StaticType = call.callee.flatMap(type(of:)), !type.isMeta
    else { return [] }
    return implementations(Self.callAsFunction, of: type, fitting: call, at: call.node)
  }

  /// The calls of each name that is declared with a type that has this method.
  func callsOfValues(having method: Declaration) -> [Call] {
    let types: [String] = lineage(of: method.owner ?? "").filter { kind(of: $0) != nil }.map(
      simpleName)
    let files: [Syntax] = indexes(mentioningAnyOf: Set(types)).map(\.tree)
    let names: [String] = files.flatMap { file in
      file.all(PatternBindingSyntax.self).filter { $0.mentions(anyOf: types) }.map(
        \.pattern.trimmedDescription)
        + file.all(FunctionParameterSyntax.self).filter { $0.mentions(anyOf: types) }.map {
          ($0.secondName ?? $0.firstName).name
        }
    }
    return names.uniqued().flatMap { calls(named: $0) }.map { call in
      var call: Call = call
      // The value is the method's receiver.
      (call.base, call.name) = (call.callee, method.name)
      return call
    }.filter {
      Call($0.node).map(targets(ofCalledValue:))?.contains { $0.node == method.node } == true
    }
  }
}

extension SyntaxProtocol {
  fileprivate func mentions(anyOf names: [String]) -> Bool {
    tokens(viewMode: .sourceAccurate).contains { names.contains($0.text) }
  }
}
