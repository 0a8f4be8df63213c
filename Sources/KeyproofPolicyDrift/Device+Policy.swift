import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofSimulator
@_exported import KeyproofTesting

/// The items that the code stored are not those that a policy declares.
public struct PolicyDrift: Error, CustomStringConvertible {
  /// One sentence for each, which starts with its place in the policy.
  public let differences: [String]

  public var description: String {
    (["The code and the policy differ:"] + differences).joined(separator: "\n")
  }
}

extension Device {
  /// A policy that declares every item that the app's code has stored on this device, deleted
  /// ones included. It makes no promises: those are yours to add.
  public var policy: String {
    let items: [KeyproofLanguage.Item] = storedItems.map(\.item)
    // The usual range, widened to the device's release and narrowed to those that have the flags.
    let usual: ClosedRange<Release> = Circumstances.defaultReleases
    let widest: Release = min(
      usual.lowerBound, core.access { $0.release })
    let oldest: Release = items.compactMap(\.settings.since?.release).reduce(widest, max)
    let lines: [String] =
      ["version: 1", "ios: \((oldest...usual.upperBound).text)"]
      + items.yamlEntitlementLines + [items.isEmpty ? "items: {}" : "items:"]
      + items.flatMap(\.yamlLines)
    return lines.joined(separator: "\n") + "\n"
  }

  /// Throws `PolicyDrift` unless the items that the app's code has stored on this device are
  /// those that the policy file declares, with the same settings.
  ///
  /// - Parameters:
  ///   - path: The policy. A relative path starts at the working directory, which under
  ///     `swift test` is the package's root.
  ///   - names: The policy's items that this test is not expected to store.
  public func checkPolicy(at path: String, notStoring names: Set<String> = []) throws {
    let policy: Policy = try Policy.load(path: path)
    if let unknown: String = names.subtracting(policy.items.map(\.name)).min() {
      throw DeviceError(unknownMessage("item", unknown, among: policy.items.map(\.name)))
    }
    let differences: [String] = PolicyComparison(policy: policy, stored: storedItems)
      .differences(excusing: names)
    if !differences.isEmpty { throw PolicyDrift(differences: differences) }
  }

  private var storedItems: [StoredItem] { StoredItem.all(in: core.access { $0 }) }
}
