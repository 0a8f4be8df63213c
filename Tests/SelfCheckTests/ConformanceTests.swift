import Foundation
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules
import KeyproofSelfCheck
import Testing

private func changed(_ settings: ItemSettings, _ change: (inout ItemSettings) -> Void)
  -> ItemSettings
{
  var copy = settings
  change(&copy)
  return copy
}

private func file(
  _ protection: FileClass, place: FilePlace = .documents, isExcluded: Bool = false,
  inGroup: Bool = false
) -> ItemSettings {
  changed(ItemSettings(kind: .file)) {
    $0.file = FileSettings(protection: protection, place: place, isExcludedFromBackup: isExcluded)
    $0.namesGroup = inGroup
  }
}

/// One setting of each kind of behaviour.
private let kinds: [[ItemSettings]] = [
  [ItemSettings()],
  [ItemSettings(kind: .key, accessible: .afterFirstUnlockThisDeviceOnly)],
  [ItemSettings(kind: .certificate, flags: [])],
  [ItemSettings(accessible: .whenPasscodeSetThisDeviceOnly)],
  [ItemSettings(accessible: .always, flags: [.userPresence])],
  [ItemSettings(flags: [.biometryAny, .and, .devicePasscode])],
  [ItemSettings(accessible: .afterFirstUnlock, flags: [.biometryCurrentSet, .or, .companion])],
  [ItemSettings(flags: [.biometryCurrentSet, .or, .devicePasscode, .applicationPassword])],
  [ItemSettings(flags: [.privateKeyUsage])],
  [ItemSettings(flags: [.or, .and])],
  [ItemSettings(kind: .secureEnclaveKey, flags: [.devicePasscode])],
  [
    ItemSettings(
      kind: .secureEnclaveKey, accessible: .whenPasscodeSetThisDeviceOnly,
      flags: [.biometryAny, .privateKeyUsage])
  ],
  [ItemSettings(kind: .key, isSynchronizable: true)],
  [ItemSettings(kind: .internetPassword, accessible: .always)],
  [ItemSettings(accessible: .alwaysThisDeviceOnly, isSynchronizable: true)],
  [
    changed(ItemSettings(kind: .sharedWebCredential, isSynchronizable: true)) {
      $0.namesGroup = true
    }
  ],
  [changed(ItemSettings()) { ($0.hasGate, $0.namesGroup, $0.write) = (true, true, .deleteAdd) }],
  [changed(ItemSettings()) { ($0.namesGroup, $0.isEntitled) = (true, false) }],
  [
    changed(ItemSettings(accessible: .afterFirstUnlock)) { $0.matchesClass = true },
    changed(ItemSettings(flags: [.biometryCurrentSet])) { $0.write = .updateAll },
  ],
  [
    changed(ItemSettings(accessible: .afterFirstUnlock)) { $0.write = .updateOrReplace },
    changed(ItemSettings(flags: [.userPresence])) { $0.write = .addUpdate },
  ],
  [
    changed(ItemSettings(flags: [.applicationPassword])) {
      ($0.passwordHolder, $0.write) = (.user, .addOnly)
    }
  ],
  [changed(ItemSettings(flags: [.applicationPassword])) { $0.passwordHolder = .app }],
  [file(.complete, inGroup: true)], [file(.completeUnlessOpen, isExcluded: true)],
  [file(.completeUntilFirstUserAuthentication)], [file(.unprotected, place: .caches)],
  [ItemSettings(kind: .userDefaults)],
  [changed(ItemSettings(kind: .userDefaults)) { $0.namesGroup = true }],
  [ItemSettings(kind: .appAttestKey)],
]

/// `make conformance` adds every setting that the reference can tell from another.
private let settings: [[ItemSettings]] = {
  guard ProcessInfo.processInfo.environment["KEYPROOF_CONFORMANCE"] == "all" else { return kinds }
  var seen: Set<ItemSettings.Behaviour> = []
  let files = FileSettings.allCases.flatMap { settings in
    [false, true].map {
      [
        file(
          settings.protection, place: settings.place, isExcluded: settings.isExcludedFromBackup,
          inGroup: $0)
      ]
    }
  }
  return kinds + files
    + ItemSettings.allValid
    .filter { seen.insert($0.behaviour(whereKindsDiffer: $0.protection.flags == nil)).inserted }.map
  { [$0] }
}()

@Suite struct ConformanceTests {
  @Test func everyKindOfItemIsCompared() {
    #expect(Set(kinds.joined().map(\.kind)) == Set(ItemKind.allCases))
  }

  @Test(arguments: settings) func theRulesAndTheReferenceAgreeOnEveryStep(items: [ItemSettings]) {
    // Two views of a row on two phones take as long as ten other settings.
    let leftOut: [ConformanceRun] =
      [.contexts, .anotherApp] + (settings == kinds && items.count > 1 ? [.otherDevice] : [])
    for run in ConformanceRun.allCases where !leftOut.contains(run) {
      let report = Conformance(items, run: run).compareSteps()
      #expect(report.differences == [], "\(run)")
      #expect(report.states > 30)
    }
  }

  @Test(arguments: settings == kinds ? [kinds[0], kinds[4]] : kinds)
  func theyAgreeOnAnotherAppsRows(items: [ItemSettings]) {
    #expect(Conformance(items, run: .anotherApp).compareSteps().differences == [])
  }

  /// A context meets the ACL, not the class, so one class is enough.
  @Test(
    arguments: settings == kinds
      ? [kinds[4], kinds[7]]
      : settings.filter { $0[0].protection.accessible == .whenPasscodeSetThisDeviceOnly })
  func theyAgreeOnKeptContexts(items: [ItemSettings]) {
    #expect(Conformance(items, run: .contexts).compareSteps().differences == [])
  }

  @Test(arguments: [ConformanceRun.adversaries] + (settings == kinds ? [] : [.calls]))
  func theyAgreeOnAnItemThatKeepsItsContext(run: ConformanceRun) {
    let keeper = changed(ItemSettings(flags: [.biometryCurrentSet])) { $0.keepsContext = true }
    #expect(Conformance([keeper], run: run).compareSteps().differences == [])
  }

  /// Two rows, which a call on the first item both matches.
  @Test(arguments: [ConformanceRun.calls, .adversaries] + (settings == kinds ? [] : [.contexts]))
  func theyAgreeAcrossGroups(run: ConformanceRun) {
    let bare = changed(ItemSettings(accessible: .afterFirstUnlock, flags: [])) {
      ($0.write, $0.replacesNamesakes) = (.updateAll, run == .adversaries)
    }
    let named = changed(ItemSettings(flags: run == .adversaries ? nil : [.biometryCurrentSet])) {
      $0.namesGroup = true
    }
    #expect(Conformance([bare, named], run: run).compareSteps().differences == [])
  }

  /// An early write of either replaces the other, unless that was written early too.
  @Test(arguments: [ConformanceRun.calls, .adversaries])
  func theyAgreeOnDefaultsOfOneSuite(run: ConformanceRun) {
    let value = ItemSettings(kind: .userDefaults)
    #expect(Conformance([value, value], run: run).compareSteps().differences == [])
  }

  @Test(arguments: [
    DeviceSetup(hasPasscode: false), DeviceSetup(biometry: .notEnrolled),
    DeviceSetup(hasPasscode: false, biometry: .absent),
  ])
  func theyAgreeOnOtherDevices(setup: DeviceSetup) {
    for run in [ConformanceRun.calls, .adversaries] {
      #expect(Conformance(kinds[7], run: run, setup: setup).compareSteps().differences == [])
    }
    #expect(Conformance(kinds[5], run: .calls, setup: setup).checkAlive().differences == [])
  }

  /// `alive` is about the row, whatever the app's query and gate make of it.
  @Test(arguments: settings.filter { !$0[0].matchesClass && !$0[0].hasGate })
  func aliveMeansThatTheOwnerCouldStillReadIt(items: [ItemSettings]) {
    #expect(Conformance(items, run: .calls).checkAlive().differences == [])
  }

  @Test func aCallOnAnotherItemActsAsADeviceStep() {
    #expect(Conformance(kinds[7], run: .calls).checkSlicing().differences == [])
  }

  @Test func aDifferenceIsNoticed() {
    let locked = Catalog(items: [Item(name: "x", settings: ItemSettings())], steps: [])
    let always = Catalog(
      items: [Item(name: "x", settings: ItemSettings(accessible: .always))], steps: [])
    let circumstances = Circumstances()
    let rules = Specification(
      catalog: locked, scope: Scope(steps: []), circumstances: circumstances)
    let platform = Platform(circumstances)
    let comparison = Comparison(rules: rules, steps: [SlottedStep(.call(.read, 0))], on: platform)
    var household = Household()
    for step in [Step.call(.add, 0), .lock] {
      _ = household.perform(step, with: always, on: platform)
    }
    let difference = comparison.difference(
      inStep: 0, from: &household, valuation: rules.valuation(of: household),
      abstract: rules.valuation(of:))
    #expect(difference == "the rules give errSecInteractionNotAllowed, the reference errSecSuccess")
  }

  @Test(arguments: ConformanceRun.allCases)
  func theWalkFindsAsManyStatesAsTheExplorer(run: ConformanceRun) {
    let plain = Conformance(kinds[4], run: run).compareStepsOneByOne()
    let batched = Conformance(kinds[4], run: run).compareSteps()
    #expect(plain.differences == [])
    #expect((batched.states, batched.comparisons) == (plain.states, plain.comparisons))
  }

  /// Rules that take an assumption for granted are wrong just in the worlds that deny it.
  @Test(
    arguments: [
      Assumption.biometryAnyDiesWithLastFinger, .promptAllowsThreeTries, .transferCarriesDeviceOnly,
    ], [false, true])
  func aDifferenceInSomeWorldsIsNoticed(assumption: Assumption, answer: Bool) {
    var circumstances = Conformance.everyCircumstance
    circumstances.pinned[assumption] = answer
    let item = ItemSettings(kind: .secureEnclaveKey, flags: [.biometryAny, .privateKeyUsage])
    let found = Conformance([item], run: .calls).compareSteps(rulesUnder: circumstances).differences
    #expect(!found.isEmpty)
    #expect(found.allSatisfy { $0.hasPrefix("after [") && $0.contains("\(assumption)") != answer })
  }

  @Test func iOSAccepts148OfThe512FlagSets() {
    let all = AccessFlags.allCases.map { ItemSettings(flags: $0) }
    #expect(all.count == 512)
    #expect(all.count { !$0.isRefusedOutright } == 148)
    for settings in all + [ItemSettings(flags: [], isSynchronizable: true)] {
      #expect(
        (Specification.refusal(of: settings) != nil) == settings.isRefusedOutright, "\(settings)")
    }
  }
}
