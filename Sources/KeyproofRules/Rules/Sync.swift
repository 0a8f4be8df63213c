import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  /// A tombstone, or an item that iCloud Keychain takes on some release.
  func isForCloud(_ row: Int, at place: Place) -> Term {
    let item: SettingsTerms = specification.settings(ofRow: row)
    let migrates: Term = holdsSecret(row, at: place) && protection(of: row, at: place).isMigratory
    return item.isSynchronizable && !item.isEnclaveKey
      && (migrates || state[.copy(row: row, place, .tombstone)])
  }

  func syncs(_ row: Int, at place: Place) -> Term {
    isForCloud(row, at: place)
      && (!specification.settings(ofRow: row).has(.syncsOnlyFromIOS14) || isAtLeast(.ios14))
  }

  /// With `onlyIfCurrent`, it cannot happen where it would remove or replace an item in hand.
  func sync(onlyIfCurrent: Bool) {
    requireUnlocked()
    let members: [(place: Place, joins: Term)] =
      [(.hand, true)] + (specification.scope.hasOtherDevice ? [(.aside(0), !state.isStolen)] : [])
    let source: String = "CKKSKeychainView.m; SecItem.h"
    let downloadRule: Rule = Rule(
      "sync-downloads",
      "Every device in the iCloud Keychain gets its items, and its deletions.",
      .sourceCode, source: source)
    for row: Int in keychainRows {
      apply(
        Rule(
          "only-some-items-sync",
          "Only synchronizable items that are not ThisDeviceOnly sync; keys and certificates from iOS 14.",
          .sourceCode, source: source), when: holdsSecret(row) && !syncs(row, at: .hand))
      for (place, joins) in members {
        let uploads: Term = apply(
          Rule(
            "sync-uploads",
            "iCloud Keychain takes the latest write or deletion of a synchronizable item.",
            .sourceCode, source: source),
          when: joins && syncs(row, at: place) && supersedes(row, at: place, theCopyAt: .cloud))
        copy(row, from: place, to: .cloud, when: uploads)
      }
      for (place, joins) in members {
        let accepts: Term = !state.exists(row, at: place) || syncs(row, at: place)
        let downloads: Term = apply(
          downloadRule,
          when: joins && specification.settings(ofRow: row).isSynchronizable && accepts
            && supersedes(row, at: .cloud, theCopyAt: place))
        // The uploads are done, so this sees the other device's later writes too.
        if onlyIfCurrent && place == .hand {
          require(!(downloads && holdsSecret(row)), downloadRule)
        }
        copy(row, from: .cloud, to: place, when: downloads)
      }
    }
  }
}
