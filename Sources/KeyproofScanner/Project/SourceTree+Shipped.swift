extension SourceTree {
  /// The project file of an app, if only a part of that app is under the paths.
  var outerProject: String? {
    let inside: Set<String> = Set(projectFiles + infoPlists)
    return project.targets.first {
      $0.product != .library && $0.product != .tests && !inside.contains($0.definition)
    }?.definition
  }

  /// Leaves out what no phone or watch runs: package manifests, and the files that are only in test
  /// targets or in targets for other platforms. A file of no target stays.
  mutating func keepOnlyShippedFiles() {
    let project: Project = project
    let apps: [BuildTarget] = project.targets.filter { [.app, .watch].contains($0.product) }
    if let app: BuildTarget = apps.first, !apps.contains(where: \.runsOnPhoneOrWatch) {
      warnings.append(
        "\(app.definition): no app in it runs on a phone or a watch, so their files are left out")
    }
    swift = swift.filter { file in
      project.ships(file.path)
        && !(FilePaths.name(of: file.path).hasPrefix("Package")
          && file.mentions("PackageDescription"))
    }
    objectiveC = objectiveC.filter { project.ships($0.path) }
    unreadable = unreadable.filter { project.ships($0.path) }
  }
}
