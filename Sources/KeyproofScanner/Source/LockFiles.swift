import Foundation
import KeyproofCore
import KeyproofDocuments

/// The versions of the known libraries that a project's lock files give.
struct LockFiles {
  private(set) var pins: [Scan.Pin] = []
  private(set) var warnings: [String] = []

  /// `seen` are the lock files under the scanned paths. A scan of one folder of a project needs
  /// those of the folders above it too.
  init(seen: [String], above roots: [String]) {
    var known: Set<[String]> = []
    let paths: [String] =
      seen + roots.flatMap(FilePaths.projectFolders).uniqued().flatMap(Self.lockFiles)
    for path in paths where known.insert(Self.parts(of: path)).inserted {
      do {
        pins +=
          try LockFormat(path: path)?.libraries(at: path).map {
            Scan.Pin(library: $0, file: path)
          } ?? []
      } catch {
        let line: String = error.location.line > 0 ? "on line \(error.location.line), " : ""
        warnings.append("\(path): passed over: \(line)\(error.message)")
      }
    }
    var labels: Set<String> = []
    for (index, pin) in pins.enumerated() where labels.insert(pin.library.label).inserted {
      guard
        let other = pins[..<index].first(where: {
          $0.library.wrapper.name == pin.library.wrapper.name
        })
      else { continue }
      warnings.append(
        "\(pin.file) has \(pin.library.label), but \(other.file) has \(other.library.label); "
          + "an item takes the version from the lock file nearest to it")
    }
  }

  /// At the newest known version if no lock file has it.
  func library(_ wrapper: Wrapper, near file: String) -> Library {
    let own: [String] = Self.parts(of: file)
    func distance(_ pin: Scan.Pin) -> (Int, Int) {
      let parts: [String] = Self.parts(of: pin.file)
      let shared: Int = zip(own, parts).prefix { $0 == $1 }.count
      // Xcode builds a workspace, and then ignores the lock file of a project in it.
      return (-shared, parts.count)
    }
    return pins.filter { $0.library.wrapper.name == wrapper.name }
      .min { distance($0) < distance($1) }?.library ?? Library(wrapper, version: nil)
  }

  private static func lockFiles(in folder: String) -> [String] {
    let names: [String] = ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? [])
      .sorted()
    let inWorkspace: String = "/xcshareddata/swiftpm/" + LockFormat.swiftPM.rawValue
    let candidates: [String] =
      LockFormat.allCases.map(\.rawValue) + ["Tuist/" + LockFormat.swiftPM.rawValue]
      + names.filter { $0.hasSuffix(".xcworkspace") }.map { $0 + inWorkspace }
      + names.filter { $0.hasSuffix(".xcodeproj") }.map {
        $0 + "/project.xcworkspace" + inWorkspace
      }
    let here: String = FileManager.default.currentDirectoryPath + "/"
    return candidates.map { folder + $0 }.filter(FilePaths.isRegularFile).map {
      $0.droppingPrefix(here)
    }
  }

  private static func parts(of path: String) -> [String] {
    URL(fileURLWithPath: path).absoluteURL.resolvingSymlinksInPath().standardized.pathComponents
  }
}
