import Foundation
import KeyproofCore
import KeyproofDocuments
import SwiftParser
import SwiftSyntax

/// The targets of a `Package.swift`. It is read, and never run.
struct PackageManifest {
  /// The functions that make a target, and the product type of each.
  private static let types: [String: String] = [
    "target": "library", "testTarget": "bundle.unit-test", "executableTarget": "tool",
    "macro": "tool", "plugin": "tool",
  ]
  private static let sourceFolders: [String] = ["Sources", "Source", "src", "srcs"]

  private let path: String
  private let files: ProjectFiles
  private let folder: String
  private var calls: [FunctionCallExprSyntax] = []
  private var constants: [String: ExprSyntax] = [:]

  init(path: String, files: ProjectFiles) throws(DocumentError) {
    (self.path, self.files, folder) = (path, files, FilePaths.parent(of: path))
    let file: SourceFile = try SourceFile(path: path, data: Data(InputFile.bytes(at: path)))
    // An app may have a type of that name.
    guard file.mentions("PackageDescription") else { return }
    let tree: SourceFileSyntax = file.parsed()
    if tree.hasError {
      files.warn(path, "has syntax errors; the parts that parse were used")
    }
    calls = tree.all(FunctionCallExprSyntax.self)
    for statement in tree.statements {
      guard let variable = statement.item.as(VariableDeclSyntax.self),
        variable.bindingSpecifier.text == "let"
      else { continue }
      for binding in variable.bindings {
        constants[binding.pattern.trimmedDescription] = binding.initializer?.value
      }
    }
  }

  var definitions: [TargetDefinition] {
    let made: [FunctionCallExprSyntax] = calls.filter { call in
      // The same words name a dependency, a product, and a plugin that a target uses.
      Self.type(of: call) != nil
        && !call.ancestors.contains {
          ["dependencies", "plugins", "products"].contains(
            $0.as(LabeledExprSyntax.self)?.label?.text)
        }
    }
    let isSole: Bool = made.count { Self.type(of: $0) != "bundle.unit-test" } == 1
    var found: [TargetDefinition] = []
    var isComputed: Bool = made.isEmpty && !calls.isEmpty
    for call in made.sorted(by: { $0.arguments.count > $1.arguments.count }) {
      guard let target: TargetDefinition = definition(of: call, isSole: isSole) else {
        isComputed = true
        continue
      }
      if !found.contains(where: { $0.name == target.name }) { found.append(target) }
    }
    if isComputed { found += conventionalTargets(besides: Set(found.flatMap(\.files))) }
    return found.sorted { $0.name < $1.name }
  }

  private static func type(of call: FunctionCallExprSyntax) -> String? {
    call.calledExpression.is(MemberAccessExprSyntax.self)
      ? call.calledExpression.lastName.flatMap { types[$0] } : nil
  }

  /// Nil if its name or its path is computed.
  private func definition(of call: FunctionCallExprSyntax, isSole: Bool) -> TargetDefinition? {
    func argument(_ label: String) -> ExprSyntax? {
      call.arguments.first { $0.label?.text == label }.map { constant($0.expression) }
    }
    func paths(_ label: String) -> [String]? {
      argument(label)?.as(ArrayExprSyntax.self)?.elements.compactMap { text(of: $0.expression) }
    }
    guard let name: String = argument("name").flatMap(text), var type: String = Self.type(of: call)
    else { return nil }
    var places: [String] = (Self.sourceFolders + ["Tests", "Plugins"]).map { $0 + "/" + name }
    if isSole, type != "bundle.unit-test" { places += Self.sourceFolders }
    if let own: ExprSyntax = argument("path") {
      guard let written: String = text(of: own) else { return nil }
      places = [written]
    }
    // Swift Playgrounds makes an app of an executable.
    if call.calledExpression.lastName == "executableTarget", calls(named: "iOSApplication") != nil {
      type = "application"
    }
    var target: TargetDefinition = definition(named: name, type: type)
    if let root = places.map({ FilePaths.join(folder, $0) }).first(where: {
      !files.sources(at: $0).isEmpty
    }) {
      let under: ([String]) -> [String] = {
        $0.flatMap { files.sources(at: FilePaths.join(root, $0)) }.map(\.path)
      }
      target.files = Set(under(paths("sources") ?? [""])).subtracting(under(paths("exclude") ?? []))
    }
    return target
  }

  /// A library for each folder in `Sources` that no other target has.
  private func conventionalTargets(besides taken: Set<String>) -> [TargetDefinition] {
    let sources: [ProjectFiles.Source] = Self.sourceFolders.flatMap {
      files.sources(at: folder + "/" + $0)
    }
    let byFolder: [String: [ProjectFiles.Source]] = Dictionary(grouping: sources) {
      FilePaths.parts(of: $0.relative).dropLast().first ?? FilePaths.name(of: folder)
    }
    return byFolder.compactMap { name, members in
      var target: TargetDefinition = definition(named: name, type: "library")
      target.files = Set(members.map(\.path))
      return target.files.isDisjoint(with: taken) ? target : nil
    }
  }

  private func definition(named name: String, type: String) -> TargetDefinition {
    var settings: BuildSettings = BuildSettings(target: name, project: name, folder: folder)
    if let version: ExprSyntax = calls(named: "iOS")?.arguments.first?.expression {
      let number: String = text(of: version) ?? version.lastName?.droppingPrefix("v") ?? ""
      settings.set(
        "IPHONEOS_DEPLOYMENT_TARGET", to: number.replacingOccurrences(of: "_", with: "."))
    }
    return TargetDefinition(name: name, path: path, type: type, settings: settings)
  }

  private func calls(named name: String) -> FunctionCallExprSyntax? {
    calls.first { $0.calledExpression.lastName == name }
  }

  private func constant(_ expression: ExprSyntax) -> ExprSyntax {
    // Inside a function or closure, the name may be a parameter's.
    guard let name = expression.as(DeclReferenceExprSyntax.self)?.baseName.text,
      !expression.ancestors.contains(where: \.isDeferred)
    else { return expression }
    return constants[name] ?? expression
  }

  private func text(of expression: ExprSyntax) -> String? {
    constant(expression).as(StringLiteralExprSyntax.self)?.representedLiteralValue
  }
}
