import KeyproofATSReference
import KeyproofCore
import KeyproofLanguage
import KeyproofProver

/// Something that a new version allows or leaves unpromised, and the old one did not.
package struct TransportWeakening: Hashable, Sendable {
  /// `transport/plist/ENTRY`, or the id of a promise that no longer covers all that it did.
  package let id: String
  package let request: LoadRequest
  package let sentence: String
  /// False if all that is gone is a promise that the connection is allowed.
  package var exposes: Bool = true
}

extension TransportPolicy {
  /// What `diff` found. With an `obstacle`, the list may not be complete.
  package struct Comparison: Sendable {
    package var weakenings: [TransportWeakening] = []
    /// Why there is no verdict, as a sentence.
    package var obstacle: String?
    package var isDisputed: Bool = false
  }

  /// Compares the two plists over all hosts, on the new policy's releases and assumptions, and
  /// then the promises. Nil stands for a policy without the section.
  package static func weakenings(
    from old: TransportPolicy?, to new: TransportPolicy?,
    options: VerifierOptions = VerifierOptions()
  ) -> Comparison {
    guard let old: TransportPolicy else { return Comparison() }
    var comparison: Comparison = new?.comparePlist(with: old, options: options) ?? Comparison()
    comparison.weakenings += old.promises.compactMap { old.lapse(of: $0, in: new) }
    return comparison
  }

  private func comparePlist(with old: TransportPolicy, options: VerifierOptions) -> Comparison {
    let claim: TransportClaim = TransportClaim(
      candidates: [plist.settings], hosts: HostSet([.everything]), connections: Connection.all,
      mustAllow: false, circumstances: circumstances, baseline: old.plist.settings)
    var runner: EngineRunner = EngineRunner(options)
    let agreement: TransportClaim.Decision = TransportClaim.decide([claim], on: &runner)[0]
    var comparison: Comparison = Comparison(
      obstacle: agreement.obstacle, isDisputed: agreement.isDisputed)
    if let doubt: String = plist.doubt ?? old.plist.doubt {
      comparison.obstacle =
        comparison.obstacle ?? "No verdict: \(doubt). Compare the built apps' Info.plist files."
    } else if let doubt: EntryDoubt = plist.entryDoubts.first {
      comparison.obstacle = comparison.obstacle ?? "No verdict: \(doubt.reason). \(doubt.advice)"
    } else if let doubt: EntryDoubt = old.plist.entryDoubts.first {
      comparison.obstacle =
        comparison.obstacle ?? "No verdict: in the old Info.plist, \(doubt.reason)."
    }
    if agreement.answer.example != nil { comparison.weakenings = gains(in: claim, over: old) }
    return comparison
  }

  /// One connection for each pair of an entry that allows it now and one that refused it before.
  private func gains(in claim: TransportClaim, over old: TransportPolicy) -> [TransportWeakening] {
    let before: TransportReference = TransportReference(old.plist.settings)
    let after: TransportReference = TransportReference(plist.settings)
    let worlds: [TransportWorld] = circumstances.worlds
    var seen: Set<[TransportReference.Origin]> = []
    var gains: [TransportWeakening] = []
    for host: WebHost in HostClasses.representatives(cutBy: claim.patterns) {
      for connection: Connection in claim.connections {
        let request: LoadRequest = LoadRequest(host: host, connection: connection)
        func isGained(in world: TransportWorld) -> Bool {
          after.decide(request, on: world).isAllowed && !before.decide(request, on: world).isAllowed
        }
        for world: TransportWorld in worlds where isGained(in: world) {
          let origins: [TransportReference.Origin] = [after, before].map {
            $0.decide(request, on: world).origin
          }
          guard seen.insert(origins).inserted else { continue }
          let condition: String? = circumstances.describe(where: isGained)
          gains.append(
            TransportWeakening(
              id: "transport/plist/\(origins[0])", request: request,
              sentence:
                "\(request) was refused by \(origins[1]), and is now allowed by \(origins[0])"
                + (condition.map { ", \($0)." } ?? ".")))
        }
      }
    }
    return gains
  }

  /// A connection that a promise covered, and that no promise of `new` holds to the same outcome.
  private func lapse(of promise: TransportPromise, in new: TransportPolicy?) -> TransportWeakening?
  {
    let heirs: [TransportPromise] = (new?.promises ?? []).filter {
      $0.mustAllow == promise.mustAllow && new?.waivers[$0.id] == nil
    }
    guard waivers[promise.id] == nil,
      !heirs.contains(where: { $0.hosts == promise.hosts && $0.connections == promise.connections })
    else { return nil }
    let patterns: [HostPattern] = ([promise] + heirs).flatMap {
      $0.hosts.included + $0.hosts.excepted
    }
    for host: WebHost in HostClasses.representatives(cutBy: patterns)
    where promise.hosts.contains(host) {
      for connection: Connection in promise.connections {
        let request: LoadRequest = LoadRequest(host: host, connection: connection)
        if heirs.contains(where: { $0.covers(request) }) { continue }
        return TransportWeakening(
          id: promise.id, request: request,
          sentence:
            "Nothing promises any more that \(request) is \(promise.mustAllow ? "allowed" : "refused").",
          exposes: !promise.mustAllow)
      }
    }
    return nil
  }
}
