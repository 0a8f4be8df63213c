import Foundation

/// The files of `specs/platform`, which `verify --platform` checks.
struct Invariants {
  let policies: [String]

  init(in folder: String) throws {
    policies = try FileManager.default.contentsOfDirectory(atPath: folder).sorted().map {
      try read("\(folder)/\($0)")
    }
  }

  /// The file that has this invariant, less its other properties. Those with an anchor stay.
  func policy(cutDownTo id: String) -> String? {
    let name = id.prefix { $0 != "/" }
    guard let whole = policies.first(where: { $0.contains("\n  \(name):\n") }),
      let heading = whole.range(of: "\nproperties:\n")
    else { return nil }
    var entries: [String] = []
    for line in whole[heading.upperBound...].split(separator: "\n") {
      if line.hasPrefix("    ") {
        entries[entries.count - 1] += "\(line)\n"
      } else {
        entries.append("\(line)\n")
      }
    }
    let wanted = entries.filter { $0.hasPrefix("  \(name):\n") }
    guard let entry = wanted.first else { return String(whole[..<heading.lowerBound]) }
    let anchors = entries.filter { entry.contains(": *") && $0.contains(": &") }
    return whole[..<heading.upperBound] + (anchors + wanted).joined()
  }
}
