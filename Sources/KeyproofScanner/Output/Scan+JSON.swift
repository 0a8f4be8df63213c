import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension Scan {
  /// With `drift`, the result of `--check` too.
  package func json(drift: Drift? = nil) -> String {
    var root: [String: Any] = [
      "files": fileCount, "warnings": warnings, "items": items.map(\.fields),
      "unresolved": unresolved.map { site in
        site.place.fields([
          "context": site.context, "reason": site.reason, "caller": site.caller?.fields(),
          "tie": site.tie,
        ])
      },
      "targets": targets.map {
        ["name": $0.name, "entitlements": $0.entitlements, "groups": $0.groups] as [String: Any]
      },
      "libraries": libraries.map { ["wrapper": $0.library.label, "file": $0.file] },
      "gates": looseGates.map { $0.fields() },
    ]
    if let drift: Drift = drift {
      root["differences"] = drift.differences.map {
        $0.place.fields(["item": $0.item, "message": $0.message])
      }
      root["unseen"] = drift.unseen
    }
    guard
      let data: Data = try? JSONSerialization.data(
        withJSONObject: root, options: [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes])
    else { preconditionFailure("only strings, numbers, arrays and dictionaries are written") }
    return String(decoding: data, as: UTF8.self).breakingLogCommands(with: "\\u0023") + "\n"
  }
}

extension SourceLine {
  fileprivate func fields(_ others: [String: Any?] = [:]) -> [String: Any] {
    others.compactMapValues { $0 }.merging(["file": file, "line": line]) { first, _ in first }
  }
}

extension Scan.FoundItem {
  /// The keys that a policy gives an item, and its place.
  fileprivate var fields: [String: Any] {
    let settings: ItemSettings = item.settings
    return place.fields([
      "name": item.name, "kind": settings.kind.name,
      "accessible": settings.protection.accessible.name,
      "flags": settings.protection.flags?.members.map(\.name),
      "synchronizable": settings.isSynchronizable, "group": item.group, "service": asked.service,
      "account": item.account, "gate": settings.hasGate ? "evaluatePolicy" : nil,
      "match": settings.matchesClass ? "accessible" : nil, "write": settings.write.name,
      "wrapper": use?.library.label, "caller": caller?.fields(),
    ])
  }
}
