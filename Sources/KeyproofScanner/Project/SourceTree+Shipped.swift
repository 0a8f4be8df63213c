extension SourceTree {
  /// Leaves out what no phone or watch runs: package manifests, and the files that are only in test
  /// targets or in targets for other platforms. A file of no target stays.
  mutating func keepOnlyShippedFiles() {
    let project: Project = project
    func ships(_ file: SourceFile) -> Bool {
      let targets: [BuildTarget] = project.targets(of: file.path)
      return targets.isEmpty || targets.contains { $0.runsOnPhoneOrWatch && $0.product != .tests }
    }
    swift = swift.filter {
      ships($0)
        && !(FilePaths.name(of: $0.path).hasPrefix("Package") && $0.mentions("PackageDescription"))
    }
    objectiveC = objectiveC.filter(ships)
  }
}
