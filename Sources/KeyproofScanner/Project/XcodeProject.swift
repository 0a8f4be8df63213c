import KeyproofCore
import KeyproofDocuments

/// The targets of a `project.pbxproj`.
struct XcodeProject {
  private let path: String
  private let files: ProjectFiles
  private let graph: XcodeObjects
  private let folder: String
  /// Where each group and file is, by its identifier.
  private var locations: [String: String] = [:]
  /// The groups whose members are whatever is in their folder.
  private var synchronizedGroups: [String] = []

  init(path: String, files: ProjectFiles) throws(DocumentError) {
    (self.path, self.files) = (path, files)
    graph = try XcodeObjects(path: path)
    folder = FilePaths.join(
      ProjectFormat.xcode.folder(of: path), graph.root["projectDirPath"]?.text ?? "")
    var pending: [(id: String, parent: String)] = graph.root.list("mainGroup").map { ($0, folder) }
    while let (id, parent) = pending.popLast() {
      guard locations[id] == nil, let object: PlistValue = graph.all[id] else { continue }
      let place: String = location(of: object, in: parent)
      locations[id] = place
      pending += object.list("children").map { ($0, place) }
      if object["exceptions"] != nil { synchronizedGroups.append(id) }
    }
  }

  var definitions: [TargetDefinition] {
    graph.root.list("targets").compactMap { id in
      guard let target: PlistValue = graph.all[id], let name: String = target["name"]?.text,
        let type: String = target["productType"]?.text
      else { return nil }
      var definition: TargetDefinition = TargetDefinition(
        name: name, path: path, type: type.droppingPrefix("com.apple.product-type."),
        settings: settings(of: target, named: name))
      addFolders(of: target, id: id, to: &definition)
      addListedFiles(of: target, to: &definition)
      return definition
    }
  }

  private func location(of object: PlistValue, in parent: String) -> String {
    let isInGroup: Bool = object["sourceTree"]?.text ?? "<group>" == "<group>"
    return FilePaths.join(isInGroup ? parent : folder, object["path"]?.text ?? "")
  }

  /// A file that is in no group is taken to be in the project's folder.
  private func location(_ key: String, of object: PlistValue) -> [String] {
    object.list(key).compactMap { id in
      locations[id] ?? graph.all[id].map { location(of: $0, in: folder) }
    }
  }

  private func sources(at path: String) -> [String] { files.sources(at: path).map(\.path) }

  private static func leavesOutPhone(_ filters: [String]) -> Bool {
    !filters.isEmpty && !filters.contains("ios") && !filters.contains("watchos")
  }

  private func addListedFiles(of target: PlistValue, to definition: inout TargetDefinition) {
    for phase in graph.objects("buildPhases", of: target)
    where phase["isa"]?.text == "PBXSourcesBuildPhase" {
      for member in graph.objects("files", of: phase) {
        let found: [String] = location("fileRef", of: member).flatMap(sources)
        if Self.leavesOutPhone(member.list("platformFilter") + member.list("platformFilters")) {
          definition.filesForOtherPlatforms.formUnion(found)
        } else {
          definition.files.formUnion(found)
        }
      }
    }
  }

  /// An exception takes a file from a target that has the folder, and gives it to any other.
  private func addFolders(of target: PlistValue, id: String, to definition: inout TargetDefinition)
  {
    let key: String = "fileSystemSynchronizedGroups"
    definition.files.formUnion(location(key, of: target).flatMap(sources))
    for group in synchronizedGroups {
      func named(_ name: String) -> [String] {
        sources(at: FilePaths.join(locations[group] ?? folder, name.droppingPrefix("/")))
      }
      for exceptions in graph.objects("exceptions", of: graph.all[group])
      where exceptions["target"]?.text == id {
        let found: [String] = exceptions.list("membershipExceptions").flatMap(named)
        if target.list(key).contains(group) {
          definition.files.subtract(found)
        } else {
          definition.files.formUnion(found)
        }
        let filters: PlistValue = exceptions["platformFiltersByRelativePath"] ?? .empty
        for name in filters.entries.keys where Self.leavesOutPhone(filters.list(name)) {
          definition.files.subtract(named(name))
          definition.filesForOtherPlatforms.formUnion(named(name))
        }
      }
    }
  }

  private func settings(of target: PlistValue, named name: String) -> BuildSettings {
    let levels: [[PlistValue]] = [graph.root, target].map {
      graph.objects(
        "buildConfigurations", of: graph.objects("buildConfigurationList", of: $0).first)
    }
    let shipped: String =
      BuildSettings.shipped(among: levels.joined().compactMap { $0["name"]?.text }) ?? "Release"
    var settings: BuildSettings = BuildSettings(
      target: name,
      project: String(FilePaths.name(of: FilePaths.parent(of: path)).dropLast(".xcodeproj".count)),
      folder: folder, configuration: shipped)
    for level in levels.compactMap({ $0.first { $0["name"]?.text == shipped } }) {
      let inFolder: [String] = location("baseConfigurationReferenceAnchor", of: level).map {
        FilePaths.join($0, level["baseConfigurationReferenceRelativePath"]?.text ?? "")
      }
      for file in location("baseConfigurationReference", of: level) + inFolder {
        settings.add(xcconfig: file, in: files)
      }
      settings.add(level["buildSettings"])
    }
    return settings
  }
}
