/// An entry whose effect on some hosts keyproof cannot tell, so that nothing is proved of them.
package struct EntryDoubt: Hashable, Sendable {
  let hosts: [HostPattern]
  /// A clause.
  package let reason: String
  /// A sentence.
  package let advice: String

  func touches(_ promised: HostSet) -> Bool {
    HostClasses.representatives(cutBy: hosts + promised.included + promised.excepted).contains {
      promised.contains($0) && HostSet(hosts).contains($0)
    }
  }
}

extension InfoPlist {
  /// Why a promise about these hosts may fail although it holds of `settings`.
  package func doubt(about hosts: HostSet) -> EntryDoubt? {
    guard let doubt: String else { return entryDoubts.first { $0.touches(hosts) } }
    return EntryDoubt(
      hosts: [.everything], reason: doubt, advice: "Check the built app's Info.plist.")
  }
}
