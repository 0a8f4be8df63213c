import KeyproofCore
import KeyproofLanguage
import KeyproofReference

extension Warning {
  /// For each item that is never stored, and of which something is proved for that reason alone.
  package static func neverStored(in policy: Policy, given results: [CheckResult]) -> [Warning] {
    let proved: Set<String> = Set(
      results.filter { $0.verdict == .proved && $0.location.file == policy.file }.map(\.id))
    let named: Set<ItemIndex> = Set(
      policy.requirements.filter { proved.contains($0.id) }.flatMap(\.claims).flatMap(\.subjects))
    var refusals: [ItemSettings: Status?] = [:]
    return policy.items.indices.filter(named.contains).compactMap { index in
      let item: Item = policy.items[index]
      let refusal: Status? = refusals[item.settings] ?? refusal(of: item, in: policy.circumstances)
      refusals[item.settings] = refusal
      return refusal.map {
        Warning(
          kind: "never-stored", id: item.name, location: policy.itemLocations[index],
          message: "\(item.name.cited) can never be stored: an add gives \($0.text). "
            + "What is proved of it says little.")
      }
    }
  }

  /// What an add gives on a new phone, if it fails there in every world.
  private static func refusal(of item: Item, in circumstances: Circumstances) -> Status? {
    let platform: Platform = Platform(circumstances)
    var statuses: [Status] = []
    platform.oracle.forEachBranch {
      statuses += History([.call(.add, 0)], items: [item], on: platform).outcomes.map(\.status)
    }
    return statuses.contains(.errSecSuccess) ? nil : statuses.last
  }
}

extension Claim {
  /// Not those that only its steps name, which may be there to show that a call fails.
  fileprivate var subjects: [ItemIndex] {
    subject.map { [$0] } ?? conditions.flatMap(\.items)
  }
}
