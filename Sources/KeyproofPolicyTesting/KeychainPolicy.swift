import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference

/// A policy file, read afresh by each check.
///
/// A check replays some steps against the policy as it is now, then explores every history. It
/// throws, with a trace where there is one, unless each promise is proved or waived under `accept`.
public struct KeychainPolicy: Sendable {
  private let path: String
  private let ios: String?
  private let assumptions: [String: Bool]
  private let opensDisputed: Bool

  /// `path` is relative to the folder of the calling source file. `ios`, `assume` and
  /// `allAssumptions` win over the policy, as the options of `keyproof verify` do.
  public init(
    _ path: String, ios: String? = nil, assume: [String: Bool] = [:], allAssumptions: Bool = false,
    relativeTo file: String = #filePath
  ) {
    self.path = InputFile.path(path, relativeTo: file)
    self.ios = ios
    assumptions = assume
    opensDisputed = allAssumptions
  }

  /// Checks all that an item promises under one key of its `expect`, such as `safe-from`.
  public func checkPromises(of item: String, key: String, replaying steps: [String]) throws {
    let policy: Policy = try load()
    guard let index: ItemIndex = policy.items.firstIndex(where: { $0.name == item }) else {
      throw DocumentError(
        unknownMessage("item", item, among: policy.items.map(\.name)), file: path)
    }
    let promises: [Requirement] = policy.requirements.filter {
      $0.item == index && $0.kind == key && $0.origin == nil
    }
    guard !promises.isEmpty else {
      throw DocumentError(
        "\(item.cited) no longer promises \(key.cited); restore that, or delete this test",
        at: policy.itemLocations[index])
    }
    try check(promises, in: policy, replaying: steps)
  }

  /// Checks the one result with this id: a property, a target's promise, or `ITEM/valid`.
  public func checkResult(_ id: String, replaying steps: [String]) throws {
    let policy: Policy = try load()
    let known: [Requirement] = policy.requirements + policy.checkedRequirements
    if let requirement: Requirement = known.first(where: { $0.id == id }) {
      try check([requirement], in: policy, replaying: steps)
    } else if !policy.items.contains(where: { "\($0.name)/valid" == id }) {
      throw DocumentError(unknownMessage("result", id, among: known.map(\.id)), file: path)
    }
    // An item has the result `ITEM/valid` only while iOS refuses it.
  }

  private func check(_ requirements: [Requirement], in policy: Policy, replaying steps: [String])
    throws
  {
    var faults: [String] = []
    for requirement: Requirement in requirements {
      if let item: ItemIndex = requirement.item, requirement.kind != "valid",
        policy.items[item].settings.isRefusedOutright
      {
        throw DocumentError(
          "iOS refuses to store \(policy.items[item].name.cited) with these settings",
          at: policy.itemLocations[item])
      }
      guard let fault: Fault = Recheck(requirement, in: policy, steps: steps).fault() else {
        continue
      }
      let waiver: Waiver? = policy.waivers.first { $0.id == requirement.id }
      if let waiver: Waiver, fault.isWaivable {
        print("keyproof: accepted \(waiver.id): \(waiver.reason)".printable)
      } else {
        faults.append("\(requirement.location): \(requirement.id) ".printable + fault.text)
      }
    }
    if !faults.isEmpty { throw CheckFailure(faults.joined(separator: "\n")) }
  }

  private func load() throws -> Policy {
    var overrides: Overrides = Overrides(
      releases: try ios.map(Release.range(parsing:)), opensDisputed: opensDisputed)
    for (name, value) in assumptions {
      overrides.assumptions[try Assumption(parsing: name)] = value
    }
    let policy: Policy = try Policy.load(path: path, overrides: overrides)
    if let location: SourceLocation = policy.ownerLocation, !policy.ownerHoldsAtStart {
      throw DocumentError("'owner' must hold on a new phone with an empty keychain", at: location)
    }
    return policy
  }
}
